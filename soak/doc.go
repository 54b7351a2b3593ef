// Package soak has one test: a seeded simulation of a live system's folder,
// during which the real daemon is killed again and again. What it ends up
// storing is compared with a simple model. `make soak` runs it at length.
package soak
