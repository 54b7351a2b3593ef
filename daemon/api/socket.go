package api

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
)

const (
	socketName = "slotd.sock"
	// longestAddress is the longest path that a socket's address can hold, on Linux and macOS.
	longestAddress = 103
)

// SocketPath gives the path of the socket in a state folder.
func SocketPath(dir string) string { return filepath.Join(dir, socketName) }

// Listen makes the socket of a state folder, in place of any that is there. The
// caller must hold the state, and removes the socket when it is done.
func Listen(dir string) (net.Listener, error) {
	if err := os.Remove(SocketPath(dir)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var listener *net.UnixListener
	err := withAddress(dir, func(address string) (err error) {
		listener, err = net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: address})
		return err
	})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false)
	if err := os.Chmod(SocketPath(dir), 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

func dial(ctx context.Context, dir string) (conn net.Conn, err error) {
	err = withAddress(dir, func(address string) error {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", address)
		return err
	})
	return conn, err
}

// withAddress gives use a path to the socket that fits an address: for a deep
// folder, one through a link that lasts only as long as the call.
func withAddress(dir string, use func(address string) error) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if len(SocketPath(dir)) <= longestAddress {
		return use(SocketPath(dir))
	}
	private, err := os.MkdirTemp("/tmp", "slotd") // not TMPDIR, which may be as deep
	if err != nil {
		return err
	}
	defer os.RemoveAll(private)
	link := filepath.Join(private, "state")
	if err := os.Symlink(dir, link); err != nil {
		return err
	}
	return use(SocketPath(link))
}
