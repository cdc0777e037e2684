package script

import "testing"

func TestAnErrorNamesTheValueThatCausedIt(t *testing.T) {
	expect(t, [][2]string{
		{`local self = {}; return self.count + 1`, "a.lua:1: attempt to do arithmetic on 'count', which is nil"},
		{`local t = {a = 1}; if t.a then return t.a < t.limit end`, "a.lua:1: attempt to compare 'limit', which is nil"},
		{`return "a" .. 1 .. missing .. "b"`, "a.lua:1: attempt to concatenate 'missing', which is nil"},
		{`local t = {}; return #t.path`, "a.lua:1: attempt to get the length of 'path', which is nil"},
		{`local t = {on = true}; t.on.x = 1`, "a.lua:1: attempt to index 'on', which is a boolean"},
		{`local function f(self, player) player:say() end; f(1)`, "a.lua:1: attempt to index 'player', which is nil"},
		{`local function find() end; local e = find(); return e.x`, "a.lua:1: attempt to index the result of 'find', which is nil"},
		{`local t = {b = {}}; return (t.a and t.b).x`, "a.lua:1: attempt to index nil"},
		{`return os.time()`, "a.lua:1: attempt to index 'os', which is nil; the sandbox leaves that part of Lua out"},
		{`require "x"`, "a.lua:1: attempt to call 'require', which is nil; the sandbox leaves that part of Lua out"},
		{`crates:find(1)`, "a.lua:1: crates.find is no method; call it with a dot, not a colon"},
	})
}

func TestHabitsFromOtherLanguagesGetAHint(t *testing.T) {
	expect(t, [][2]string{
		{"\r\nif a != 1 then end", "a.lua:2: syntax error near '!'; Lua writes ~= for \"not equal\", and \"not\" for !"},
		{`x += 1`, "a.lua:1: syntax error near '+'; Lua has no += or ++, so write x = x + 1"},
		{`if a && b then end`, "a.lua:1: syntax error near '&'; Lua writes \"and\" and \"or\""},
		{`// note`, "a.lua:1: syntax error near '/'; a comment begins with --, and math.floor(a / b) divides without a remainder"},
		{`if a = 1 then end`, "a.lua:1: syntax error near '='; compare with =="},
	})
}
