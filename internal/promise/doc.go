// Package promise has only tests. They hold the project to the Go names that it has released.
package promise
