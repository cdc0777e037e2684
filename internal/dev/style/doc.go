// Package style has only tests. They hold the module's source to the rules of
// style that no linter checks.
package style
