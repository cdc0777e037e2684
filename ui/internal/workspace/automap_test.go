package workspace_test

import "testing"

func TestAutomappingRulesFollowTheirFiles(t *testing.T) {
	f := newWatched(t)
	f.settle()
	f.write("rules.txt", "walls.tmx")
	f.await("the missing rule map in Problems", func() bool { return f.hasProblem("rules.txt:1: walls.tmx") })
	f.write("walls.tmx", `<map width="1" height="1" tilewidth="8" tileheight="8"/>`)
	f.await("the bad rule map in Problems", func() bool { return f.hasProblem("it is no rule map") })
	f.write("rules.txt", "# none")
	f.await("the problem to go", func() bool { return !f.hasProblem("rules.txt") })
}
