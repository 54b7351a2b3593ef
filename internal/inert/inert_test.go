package inert_test

import (
	"testing"

	"slotd/internal/inert"
)

const steering = "é<\x1b[2J\u009b2J\x7f\u202e\n"

func TestLines(t *testing.T) {
	if got, want := inert.Lines(steering), "é<\ufffd[2J\ufffd2J\ufffd\ufffd\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSON(t *testing.T) {
	const want = `["é<\u001b[2J\u009b2J\u007f\u202e\n"]`
	if got, err := inert.JSON([]string{steering}); got != want || err != nil {
		t.Errorf("got %s (error: %v), want %s", got, err, want)
	}
}
