package classes

import (
	"slices"
	"strings"

	"fio-editor/internal/base/behavior"
)

// PlayerStart names the class of the start that the editor adds to a level.
const PlayerStart = "player_start"

func playerStartDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        PlayerStart,
		Description: "Where the player enters the level.",
		Color:       0x5fd38a,
		Art:         "player",
		Fields:      characterLooks("Its picture once dead"),
		Outputs:     []string{"OnPlayerSpawn", "OnPlayerDeath"},
		Traits:      behavior.Start | behavior.ChangesSprite | behavior.NoGoal,
	}
}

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

// StartRank ranks the entity as a start.
func (r Reader) StartRank() StartRank {
	class, name := strings.ToLower(r.entity.Class), r.entity.Name
	named := func(s string) bool { return slices.Contains(startNames, separators.Replace(strings.ToLower(s))) }
	switch {
	case r.Has(behavior.Start) && (class == "info_player_start" || !strings.HasPrefix(class, "info_")):
		return MainStart
	case r.Has(behavior.Start):
		return OtherStart
	case r.entry != nil:
		return NotAStart
	case strings.HasPrefix(class, "info_player_") && class != "info_player_intermission",
		strings.HasPrefix(class, "team_") && strings.HasSuffix(class, "spawn"):
		return QuakeSpawnPoint
	case len(class) < 16 && len(name) < 16 && (named(class) || named(name)):
		return NamedStart
	}
	return NotAStart
}
