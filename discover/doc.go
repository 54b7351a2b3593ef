// Package discover finds the slots and values of a dialogue system in its
// calls, with no labels. It does no I/O.
package discover
