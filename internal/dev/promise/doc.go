// Package promise has only tests. They hold the project to the Go names,
// subcommands, flags, JSON keys and script APIs that it has released.
package promise
