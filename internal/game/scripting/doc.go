// Package scripting runs the Lua scripts that classes name, as behaviours, and holds the game's script API.
//
// No state lives in an interpreter. A script's globals are frozen, and what it keeps in self is
// held by its behaviour as [behavior.Data], so a game with scripts is hashed, saved and copied like
// any other. Each game has a [Runtime] with an interpreter of its own, and its copies share a
// [Library] of compiled scripts. The package knows the game only through [behavior.Host] and [Room].
package scripting
