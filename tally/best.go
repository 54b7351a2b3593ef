package tally

import "slices"

// A Best keeps the first few of many items, without sorting them all.
type Best[T any] struct {
	Most    int // zero means all
	Compare func(a, b T) int

	items   []T
	trimmed bool // the first Most items are in order, and some have been dropped
}

// Offer keeps an item, if it may be among the first.
func (b *Best[T]) Offer(item T) {
	if worst := b.worst(); worst != nil && b.Compare(item, *worst) >= 0 {
		return
	}
	if b.items = append(b.items, item); len(b.items) == 2*b.Most {
		b.items, b.trimmed = b.List(), true
	}
}

// worst gives an item that Most-1 others are known to beat, or nil.
func (b *Best[T]) worst() *T {
	if !b.trimmed {
		return nil
	}
	return &b.items[b.Most-1]
}

// List gives the first items, in order.
func (b *Best[T]) List() []T {
	if slices.SortFunc(b.items, b.Compare); b.Most > 0 {
		return b.items[:min(len(b.items), b.Most)]
	}
	return b.items
}
