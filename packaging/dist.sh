#!/bin/sh
# Makes an archive for each platform, a Debian package for each Linux one, and their checksums.
# It needs GNU tar and dpkg-deb.
# usage: dist.sh FOLDER OS/ARCH..., after `make build`
set -eu
out=$1
shift
version=$(bin/slotd version | sed -n '1s/^slotd //p')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
umask 022
# With every file dated by the commit, the same commit gives the same bytes.
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH

# debian TREE ARCH moves a staged tree to Debian's places, and packs it.
debian() {
	root=$scratch/debian-$2
	mkdir -p "$root/DEBIAN" "$root/etc/slotd"
	mv "$1" "$root/usr"
	share=$root/usr/share
	mv "$share/zsh/site-functions" "$share/zsh/vendor-completions"
	mv "$share/doc/slotd/config.toml" "$root/etc/slotd/"
	chmod 750 "$root/etc/slotd"
	cat NOTICE LICENSE >"$share/doc/slotd/copyright"
	gzip -9n "$share/man/man1/slotd.1"
	(cd "$root" && find usr -type f | LC_ALL=C sort | xargs md5sum) >"$root/DEBIAN/md5sums"
	echo /etc/slotd/config.toml >"$root/DEBIAN/conffiles"
	install -m 755 packaging/debian/postinst packaging/debian/prerm packaging/debian/postrm "$root/DEBIAN/"
	size=$(du -sk --apparent-size "$root/usr" | cut -f1)
	sed "s/@VERSION@/$version/; s/@ARCH@/$2/; s/@SIZE@/$size/" packaging/debian/control >"$root/DEBIAN/control"
	dpkg-deb --root-owner-group -Zgzip -z6 --build "$root" "$out/slotd_${version}_$2.deb" >/dev/null
}

mkdir -p "$out"
rm -f "$out"/slotd_*.tar.gz "$out"/slotd_*.deb "$out/SHA256SUMS"
for platform; do
	os=${platform%/*} arch=${platform#*/}
	name=slotd_${version}_${os}_$arch
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -tags urfave_cli_no_docs -buildvcs=auto -trimpath -ldflags='-s -w' -o "$scratch/slotd" .
	sh packaging/stage.sh "$scratch/slotd" "$os" "$arch" "$scratch/$name"
	tar -C "$scratch" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -czf "$out/$name.tar.gz" "$name"
	if [ "$os" = linux ]; then
		debian "$scratch/$name" "$arch"
	fi
done
cd "$out"
sha256sum slotd_* | tee SHA256SUMS
