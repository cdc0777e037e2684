package game

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/collide"
	"fio-editor/projection"
)

// scene keeps the tables of one room in step with the game.
type scene struct {
	tables *projection.Tables
	// level is the one being played, with what the game has spawned.
	level *document.Level
	// poses has the last of each entity; moving names those to draw between two ticks.
	poses  map[document.ID]play.Pose
	moving map[document.ID]bool
	// playing names those whose look is an animation that plays once, and has not ended.
	playing map[document.ID]bool
	// paused is set while time stands still, when a player must show even in the middle of a blink.
	paused bool
	credit string
	// cellEdits is the cells that scripts had changed when it last looked.
	cellEdits collide.CellEdits
	// built, if set, is closed once another goroutine has built it.
	built chan struct{}
}

func newScene(tables *projection.Tables, level *document.Level) *scene {
	return &scene{
		tables: tables, level: level, poses: map[document.ID]play.Pose{}, moving: map[document.ID]bool{}, playing: map[document.ID]bool{},
	}
}

// build fills the tables.
func (s *scene) build() {
	var hidden document.ChangeSet
	for o := range s.level.Walk(document.ID{}) {
		if isHiddenEntity(o) {
			hidden.Objects = append(hidden.Objects, document.ObjectChange{ID: o.Head().ID, Old: o, New: shown(o)})
		}
	}
	s.level.Apply(hidden)
	s.tables.Reconcile(s.level, s.level.Everything())
	s.credit = attribution(s.level)
}

func isHiddenEntity(o document.Object) bool {
	e, ok := o.(*document.Entity)
	return ok && e.Hidden
}

// shown leaves it to its pose to hide an entity, since a wire may show it.
func shown(o document.Object) document.Object {
	if isHiddenEntity(o) {
		o = o.Clone()
		o.Head().Hidden = false
	}
	return o
}

func (s *scene) reconcile(changes document.ChangeSet) {
	changes.Objects = slices.Clone(changes.Objects)
	for i, c := range changes.Objects {
		changes.Objects[i].Old, changes.Objects[i].New = shown(c.Old), shown(c.New)
	}
	s.level.Apply(changes)
	s.tables.Reconcile(s.level, changes)
}

func (s *scene) show(changes play.Changes, between float64, tick int64) {
	s.tables.SetTicks(tick)
	var spawned document.ChangeSet
	for _, sheet := range changes.Sheets {
		spawned.Objects = append(spawned.Objects, document.ObjectChange{ID: sheet.ID, New: sheet})
	}
	for _, e := range changes.Spawned {
		if e.Parent.IsZero() {
			e = document.Copy(e)
			e.Parent = s.spareLayer()
		}
		spawned.Objects = append(spawned.Objects, document.ObjectChange{ID: e.ID, New: e})
	}
	if !spawned.Empty() {
		s.reconcile(spawned)
	}
	for _, id := range changes.Killed {
		pose := s.poses[id]
		pose.ID = id
		pose.Hidden = true
		pose.Name = behavior.IdleLook
		pose.On = false
		s.poses[id] = pose
		delete(s.moving, id)
		delete(s.playing, id)
		s.hide(id, true)
	}
	for _, pose := range changes.Poses {
		s.poses[pose.ID] = pose
		if pose.Pos != pose.Before {
			s.moving[pose.ID] = true
		} else {
			delete(s.moving, pose.ID)
		}
		s.place(pose, 1)
	}
	for id := range s.playing {
		s.place(s.poses[id], 1)
	}
	for id := range s.moving {
		s.place(s.poses[id], between)
	}
}

// spareLayer returns a layer for what is spawned into a level that has none for objects.
func (s *scene) spareLayer() document.ID {
	settings := s.level.Settings()
	layer := document.NewLayer(settings.ID.Derive("spawned"), document.ObjectLayer, "", settings)
	layer.Order = s.level.NextOrder(document.ID{})
	if s.level.Object(layer.ID) == nil {
		s.reconcile(document.ChangeSet{Objects: []document.ObjectChange{{ID: layer.ID, New: layer}}})
	}
	return layer.ID
}

// edit shows a change to the level. Rows that it makes anew get their running state again.
func (s *scene) edit(changes document.ChangeSet, level *document.Level) {
	for _, sheet := range level.Sheets() {
		if sheet.File != "" {
			s.level.ShareTileset(sheet.File, level.Tileset(sheet.Key))
		}
	}
	if changes.SharedClasses {
		s.level.ShareClasses(append(level.Classes(), level.Types()...))
		s.level.ShareLocator(level.Locator())
		s.level.ShareBehaviors(level.Behaviors())
	}
	s.reconcile(changes)
	s.credit = attribution(s.level)
	for _, c := range changes.Objects {
		before, _ := c.Old.(*document.Entity)
		after, _ := c.New.(*document.Entity)
		if before != nil && (after == nil || after.Pos != before.Pos) {
			delete(s.poses, c.ID) // it is where the user has put it until the game says otherwise
			delete(s.moving, c.ID)
			delete(s.playing, c.ID)
		}
	}
	if len(changes.Objects) > 0 || changes.SharedClasses {
		for _, pose := range s.poses {
			s.place(pose, 1)
		}
	}
}

// place writes a pose into the warm and live columns, at a part of the way from the tick before.
func (s *scene) place(pose play.Pose, between float64) {
	t := s.tables
	slot, ok := t.Entities.Slot(pose.ID)
	if !ok {
		return
	}
	behind := pose.Before.Sub(pose.Pos).Mul(1 - between)
	t.SetPosition(slot, pose.Pos.Add(behind))
	t.SetOffset(slot, pose.Offset.Add(behind))
	t.SetYaw(slot, pose.Yaw)
	t.SetSprite(slot, pose.Sprite)
	s.showLook(slot, pose)
	t.SetPortalActive(slot, pose.On)
	light := t.Entities.Light[slot]
	light.On = pose.On
	light.Intensity = float32(pose.Intensity)
	light.Color = pose.Color
	t.SetLight(slot, light)
}

// showLook shows the look that a pose names, or hides the entity.
func (s *scene) showLook(slot int32, pose play.Pose) {
	state := s.tables.SetLook(slot, pose.Name, s.tables.Ticks()-pose.Since, pose.Mirrored)
	if state == projection.PlayingLook {
		s.playing[pose.ID] = true
	} else {
		delete(s.playing, pose.ID)
	}
	lingers := behavior.Lingers(pose.Name) && (state == projection.PlayingLook || state == projection.SteadyLook)
	s.tables.SetHidden(slot, pose.Hidden && !lingers && (!pose.Blinking || !s.paused))
}

func (s *scene) setPaused(paused bool) {
	if s.paused == paused {
		return
	}
	s.paused = paused
	for _, pose := range s.poses {
		if pose.Blinking {
			s.place(pose, 1)
		}
	}
}

func (s *scene) hide(id document.ID, hidden bool) {
	if slot, ok := s.tables.Entities.Slot(id); ok {
		s.tables.SetHidden(slot, hidden)
	}
}
