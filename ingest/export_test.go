package ingest

import "github.com/fsnotify/fsnotify"

var IsPrivateID = isPrivateID

// Path gives a path as it is stored.
func (v Veil) Path(path string) string { return pathBelow("", path, v.hide) }

// Deafen has a watcher, before it runs, get no events. Adding a watch fails with cause, unless that is nil.
func (w *Watcher) Deafen(cause error) { w.tree.watchWith(noEvents{cause}) }

// Overflow tells a watcher, as the kernel would, that events were lost.
func (w *Watcher) Overflow() {
	faults := make(chan error, 1)
	faults <- fsnotify.ErrEventOverflow
	close(faults)
	w.listen(nil, faults)
}
