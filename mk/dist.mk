# Installing, and the files of a release.
.PHONY: install dist check-install

PREFIX ?= /usr/local
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

install: build ## install slotd, its manual, completions and systemd unit in DESTDIR and PREFIX
	sh packaging/stage.sh bin/slotd "$$(go env GOOS)" "$$(go env GOARCH)" "$(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))"

dist: build ## write archives for PLATFORMS, Debian packages and checksums to dist/
	sh packaging/dist.sh dist $(PLATFORMS)

check-install: build ## run the main job from the archive, the package and a clone, and check the systemd unit
	sh packaging/check.sh
