package bundle

import (
	"errors"
	"fmt"
	"slices"
)

// World says where the rooms of a game lie.
type World struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Camera is "held" if it stays inside the player's room, and "free" if it follows across the edges.
	Camera string `json:"camera"`
	// Rooms has the one that the game starts in, whose level is the first of the manifest.
	Rooms []Room `json:"rooms"`
	// Fields are the world's own, and Enums has, by name, those that they can have as their type.
	Fields Fields          `json:"fields,omitempty"`
	Enums  map[string]Enum `json:"enums,omitempty"`
}

// Room is a level in its place.
type Room struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Level is the [LevelInfo.File] of its level.
	Level string `json:"level"`
	// Rect is its place and size in the world's picture, in units.
	Rect Rect `json:"rect"`
	// Corner is the point of the level's own picture that lies at the top left of Rect.
	Corner [2]int `json:"corner,omitzero"`
	// Depth is its storey. Only rooms of the same depth are neighbours.
	Depth int `json:"depth,omitempty"`
}

// check takes a nil world.
func (w *World) check(levels []LevelInfo) error {
	if w == nil {
		return nil
	}
	listed := map[string]bool{}
	for _, l := range levels {
		listed[l.File] = true
	}
	for _, r := range w.Rooms {
		if !listed[r.Level] {
			return fmt.Errorf("the room %.80q has the level %.200q, which is not listed", r.Name, r.Level)
		}
	}
	if !slices.ContainsFunc(w.Rooms, func(r Room) bool { return r.Level == levels[0].File }) {
		return errors.New("the first level is in no room of its world")
	}
	return nil
}
