package classes

import (
	"slices"
	"strings"

	"fio-editor/document"
)

// StartRank says how well an entity serves as the place where a player enters the
// level. Play takes those of the lowest rank that the level has.
type StartRank uint8

// The ranks. Levels from other editors often only name their start.
const (
	NotAStart       StartRank = iota
	MainStart                 // behaves as player_start
	OtherStart                // the same, but meant for another mode of a Quake game
	QuakeSpawnPoint           // of another game of the Quake family
	NamedStart                // has a class or name such as "Player"
)

var (
	startNames = []string{"player", "playerstart", "start", "spawn", "hero"}
	separators = strings.NewReplacer("_", "", " ", "", "-", "")
)

// RankStart ranks an entity that has a [Behavior] as a start.
func RankStart(e *document.Entity, behavior string) StartRank {
	class, name := strings.ToLower(e.Class), e.Name
	named := func(s string) bool { return slices.Contains(startNames, separators.Replace(strings.ToLower(s))) }
	switch {
	case behavior == "player_start" && (class == "info_player_start" || !strings.HasPrefix(class, "info_")):
		return MainStart
	case behavior == "player_start":
		return OtherStart
	case behavior != "":
		return NotAStart
	case strings.HasPrefix(class, "info_player_") && class != "info_player_intermission",
		strings.HasPrefix(class, "team_") && strings.HasSuffix(class, "spawn"):
		return QuakeSpawnPoint
	case len(class) < 16 && len(name) < 16 && (named(class) || named(name)):
		return NamedStart
	}
	return NotAStart
}
