// Package promise has only tests. They hold the project to the Go names,
// subcommands, flags and JSON keys that it has released.
package promise
