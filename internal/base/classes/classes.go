// Package classes defines the built-in behaviours, one in each file, and reads any
// entity as the behaviour whose part it takes.
package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// definitions lists the built-in behaviours, in the order of the entity browser.
func definitions() []behavior.Definition {
	return []behavior.Definition{
		playerStartDefinition(),
		checkpointDefinition(),
		lightDefinition(),
		propDefinition(),
		pickupDefinition(),
		itemDefinition(),
		dialogueDefinition(),
		monsterDefinition(),
		pathNodeDefinition(),
		portalDefinition(),
		speakerDefinition(),
		levelChangerDefinition(),
		triggerDefinition(),
		cameraZoneDefinition(),
		buttonDefinition(),
		doorDefinition(),
		moverDefinition(),
		relayDefinition(),
		gateDefinition(),
		timerDefinition(),
		counterDefinition(),
		spawnerDefinition(),
		variableDefinition(),
		branchDefinition(),
	}
}

var builtin = func() *behavior.Registry {
	registry, err := new(behavior.Registry).With(definitions()...)
	if err != nil {
		panic(err)
	}
	return registry
}()

// BuiltinRegistry returns the built-in behaviours. [behavior.Registry.With] makes a larger set from them.
func BuiltinRegistry() *behavior.Registry { return builtin }

// Builtin returns the classes of the built-in behaviours.
func Builtin() []*document.Class { return builtin.Classes() }

// RegistryOf returns the behaviours that a level has been given, or else the built-in ones.
func RegistryOf(level *document.Level) *behavior.Registry {
	if registry, ok := level.Behaviors().(*behavior.Registry); ok {
		return registry
	}
	return builtin
}
