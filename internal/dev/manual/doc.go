// Package manual has only tests. They check that the links and pictures in the
// project's Markdown files lead somewhere, and that the manual's index is complete.
package manual
