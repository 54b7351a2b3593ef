package api_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"slotd/daemon/api"
)

// TestTheExampleRunsInAnotherModule, in package cli, runs this as a program of its own.
func ExampleClient() {
	client := api.NewClient(os.Getenv("SLOTD_DIR"))
	ranking, err := client.Slots(context.Background(), api.Query{Values: 3})
	if err != nil {
		log.Fatal(err)
	}
	for _, slot := range ranking.Slots {
		fmt.Println(slot.Name, slot.Count)
	}
}
