package classes

import (
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/expression"
	"fio-editor/internal/base/gamefs"
)

// ModelLocator is a [document.Locator] that also finds the models of a game.
type ModelLocator interface {
	// LocateModel returns the [gamefs.Model.Path] of a model whose File may be relative or
	// named. It reports false if the game has no such model that can be shown.
	LocateModel(gamefs.Model) (document.Path, bool)
}

// ShowsModel reports whether what [Reader.File] gives for an entity's model is drawn:
// it is one for which [IsModel] holds, or a game's model that has been found.
func ShowsModel(file document.Path) bool {
	_, ofGame := gamefs.ModelOf(file)
	return ofGame || IsModel(file)
}

// HidesModel reports whether play leaves out the entity's model: on a start or another
// of Quake's info classes, a game's model only marks a place, where it would stand around the eye.
func (r Reader) HidesModel(file document.Path) bool {
	_, ofGame := gamefs.ModelOf(file)
	if ofGame && r.Has(behavior.Start) {
		return Controller(r.level) == document.FirstPerson
	}
	return ofGame && strings.HasPrefix(strings.ToLower(r.entity.Class), "info_")
}

// model returns the entity's model, given the one that its fields and its class state.
func (r Reader) model(stated document.Path) document.Path {
	m := gamefs.Model{File: stated}
	if chosen, ok := r.chosenModel(); ok {
		m.Skin, m.Frame, m.Scale = chosen.Skin, chosen.Frame, chosen.Scale
		switch _, own := r.entity.Fields.Get("model"); {
		case own:
		case filepath.IsAbs(chosen.Path):
			m.File = document.Path(chosen.Path)
		case chosen.Path != "":
			m.File = document.NamedMaterial(chosen.Path)
		case r.class.Model != "":
			return ""
		}
	}
	locator := r.level.Locator()
	if locator != nil && IsModel(m.File) {
		return locator.Locate(m.File)
	}
	if game, ok := locator.(ModelLocator); ok && gamefs.IsModelFile(m.File) {
		if found, ok := game.LocateModel(m); ok {
			return found
		}
	}
	return m.File
}

// chosenModel evaluates the model() of the entity's class. A copy of the class that has been given another model has none.
func (r Reader) chosenModel() (expression.Model, bool) {
	if r.class == nil {
		return expression.Model{}, false
	}
	source, ok := r.class.Extra.Get(expression.ModelKey)
	if !ok || r.class.Model != "" && !strings.Contains(source, r.class.Model.Base()) {
		return expression.Model{}, false
	}
	choose, err := expression.ParseModel(source)
	if err != nil {
		return expression.Model{}, false // the class's reader has warned of it
	}
	return choose(r.ownKey).Model(), true
}

// ownKey returns a key as a map has it, without the default of its class.
func (r Reader) ownKey(name string) string {
	switch name {
	case "classname":
		return r.entity.Class
	case "targetname":
		return r.entity.Name
	}
	v, _ := r.entity.Fields.Get(name)
	text, _ := spell(v)
	return text
}
