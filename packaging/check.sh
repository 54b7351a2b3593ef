#!/bin/sh
# Installs slotd from the archive, from the package and from a clone, each into a scratch
# folder, and runs its main job there. It changes nothing else on the machine.
# It needs Debian's systemd package, and root or fakeroot.
# usage: check.sh, after `make build`
set -eu
[ "$(id -u)" = 0 ] || exec fakeroot sh "$0"
checkout=$PWD arch=$(go env GOHOSTARCH)
scratch=$(mktemp -d)
daemon=
trap '[ -z "$daemon" ] || kill $daemon; rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
fail() { echo "check-install: $*" >&2 && exit 1; }

# main_job PREFIX serves a folder with the slotd there, with an empty home and no checkout in sight.
main_job() {
	home=$(mktemp -d -p "$scratch")
	set -- env -i -C "$home" HOME="$home" SLOTD_CONFIG=/dev/null "$1/bin/slotd"
	mkdir "$home/calls"
	"$@" serve --log-level warn calls &
	daemon=$!
	until "$@" status >/dev/null 2>&1; do
		kill -0 $daemon || fail "the daemon did not start"
		sleep 0.1
	done
	cp "$checkout/testdata/demo.jsonl" "$home/calls/"
	"$@" sync
	"$@" slots --all | grep ' food .*italian' || fail "no food slot"
	"$@" stop
	wait $daemon
	daemon=
	"$@" demo >"$home/demo" 2>&1 || fail "$(cat "$home/demo")"
	grep -q '^+.*peruvian' "$home/demo" || fail "the demo exported no new value"
}

has() { for file; do [ -s "$file" ] || fail "$file is missing"; done; }

sh packaging/dist.sh "$scratch/dist" "linux/$arch" >/dev/null
cd "$scratch"
(cd dist && sha256sum --quiet -c SHA256SUMS)

echo "From the archive:"
mkdir archive
tar -xzf dist/*.tar.gz -C archive --strip-components=1
has archive/share/doc/slotd/LICENSE archive/share/doc/slotd/NOTICE archive/share/man/man1/slotd.1 archive/share/zsh/site-functions/_slotd
grep -q '^===== go.etcd.io/bbolt' archive/share/doc/slotd/THIRD-PARTY-LICENSES || fail "bbolt's licence is missing"
main_job "$scratch/archive"

echo "From the package:"
root=$scratch/root
mkdir -p "$root/var/lib/dpkg" "$root/etc"
echo 'root:x:0:0::/root:/bin/sh' >"$root/etc/passwd"
echo 'root:x:0:' >"$root/etc/group"
in_root() { PATH=$PATH:/usr/sbin:/sbin dpkg --root="$root" --log=/dev/null --force-script-chrootless "$@" >/dev/null; }
in_root --install dist/*.deb
group=$(awk -F: '$1 == "slotd" { print $3 }' "$root/etc/group")
[ "$(stat -c '%a %g' "$root/etc/slotd")" = "750 $group" ] || fail "/etc/slotd is not for the service alone"
env -i "$root/usr/bin/slotd" config --config "$root/etc/slotd/config.toml" | grep -q '^dir  */var/lib/slotd ' || fail "the settings name no state folder"
main_job "$root/usr"

unit=$root/usr/lib/systemd/system/slotd.service
# This copy names the binary where it now is. Verify only warns of an unknown key, so any output is a failure.
sed "s|^ExecStart=|&$root/usr/bin/|" "$unit" >slotd.service
complaints=$(systemd-analyze verify --man=no --recursive-errors=no ./slotd.service 2>&1) || fail "$complaints"
[ -z "$complaints" ] || fail "$complaints"
systemd-analyze security --offline=true --threshold=20 "$unit" >security || fail "$(cat security)"
tail -n 1 security
in_root --purge slotd
[ ! -e "$root/usr/bin/slotd" ] && [ ! -e "$root/etc/slotd" ] || fail "a purge left files"

echo "From a clone:"
git clone -q --depth 1 "file://$checkout" clone
GOFLAGS="$(go env GOFLAGS) -buildvcs=auto" make -s -C clone install DESTDIR="$scratch/staged" PREFIX=/opt/slotd
commit=$(git -C clone rev-parse HEAD)
rm -rf clone
staged/opt/slotd/bin/slotd version --json | grep -q "$commit" || fail "version does not name the commit"
main_job "$scratch/staged/opt/slotd"
