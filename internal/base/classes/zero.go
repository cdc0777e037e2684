package classes

import (
	"regexp"

	"fio-editor/document"
)

var zeroInHelp = regexp.MustCompile(`; 0 for ([^.;]+)$`)

// ZeroMeans returns what a 0 in a number field stands for, such as "never". A field
// says so by ending its help with "; 0 for never". Of any other field it returns "".
func ZeroMeans(def document.FieldDef) string {
	if found := zeroInHelp.FindStringSubmatch(def.Help); found != nil {
		return found[1]
	}
	return ""
}

// Derived returns the number that play uses for a field that is left at 0, if that follows from how the player moves.
func (r Reader) Derived(field string, player *document.Play) (float64, bool) {
	switch r.Behavior() + "." + field {
	case "monster.speed":
		return monsterSpeed(player), true
	case "monster.sight":
		return monsterSight(player), true
	}
	return 0, false
}

func monsterSpeed(player *document.Play) float64 { return player.Speed / 2 }
func monsterSight(player *document.Play) float64 { return 6 * player.Height }
