// Slotd reads the calls of a live dialogue system as they arrive, and tells its
// maintainer which slots and values callers really use.
package main

import (
	"os"

	"slotd/cli"
)

func main() {
	os.Exit(cli.Main(os.Args))
}
