// Package script is the Lua sandbox in which game scripts and editor scripts run.
//
// A script has Lua 5.1's language and its string, table and math libraries, and
// whatever its host registers in an [API]. It has no files, processes, network,
// clock, coroutines or unseeded randomness. Instructions and memory are counted
// by the sandbox itself, so the same calls stop at the same line on any machine.
//
// [Compile] makes a [Chunk], which any number of interpreters can share. [New]
// makes an [Interpreter], which belongs to one goroutine at a time. Each chunk
// that it loads has globals of its own.
package script
