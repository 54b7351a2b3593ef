#!/bin/sh
# Lays slotd out under a prefix. `make install`, the archives and the package all come from here.
# usage: stage.sh BINARY OS ARCH PREFIX, after `make build`, whose binary writes the manual and the completions
set -eu
binary=$1 os=$2 arch=$3 prefix=$4
umask 022

# put FILE writes its standard input to a file under the prefix.
put() {
	mkdir -p "$(dirname "$prefix/$1")"
	cat >"$prefix/$1"
}

# licences prints those of Go and of every module that is linked.
licences() {
	modules=$(CGO_ENABLED=0 GOOS=$os GOARCH=$arch go list -tags urfave_cli_no_docs -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' .)
	root=$(go env GOROOT)
	printf '===== Go\n\n'
	cat "$root/LICENSE" 2>/dev/null || cat "$root/../LICENSE" 2>/dev/null || cat /usr/share/doc/golang-*-go/copyright
	echo "$modules" | sort -u | while read -r module dir; do
		[ -n "$module" ] || continue
		files=$(cd "$dir" && find . -type f \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
			! -name '*.go' ! -path '*/testdata/*' ! -path './.git*' | sort)
		[ -n "$files" ] || { echo "$module has no licence" >&2 && exit 1; }
		echo "$files" | while read -r file; do
			printf '\n===== %s, %s\n\n' "$module" "${file#./}"
			cat "$dir/$file"
		done
	done
}

mkdir -p "$prefix/bin" "$prefix/share/doc/slotd"
install -m 755 "$binary" "$prefix/bin/slotd"
licences >"$prefix/share/doc/slotd/THIRD-PARTY-LICENSES"
for file in LICENSE NOTICE *.md docs/*.* docs/*/*.*; do
	put "share/doc/slotd/$file" <"$file"
done
put share/doc/slotd/config.toml <packaging/config.toml
bin/slotd man | put share/man/man1/slotd.1
bin/slotd completion bash | put share/bash-completion/completions/slotd
bin/slotd completion zsh | put share/zsh/site-functions/_slotd
bin/slotd completion fish | put share/fish/vendor_completions.d/slotd.fish
if [ "$os" = linux ]; then
	put lib/systemd/system/slotd.service <packaging/systemd/slotd.service
	put lib/sysusers.d/slotd.conf <packaging/systemd/sysusers.conf
	put lib/tmpfiles.d/slotd.conf <packaging/systemd/tmpfiles.conf
fi
