// Package must lets tests and benchmarks set themselves up without a check after every step.
package must

// Do panics on an error. A panic, unlike an exit, runs what was deferred.
func Do(err error) {
	if err != nil {
		panic(err)
	}
}

// Get is Do for a call that also gives a value.
func Get[T any](value T, err error) T {
	Do(err)
	return value
}
