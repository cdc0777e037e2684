package ui

import (
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/toolset"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/bookmarks"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/console"
	"fio-editor/ui/internal/editorscripts"
	"fio-editor/ui/internal/exports"
	"fio-editor/ui/internal/history"
	"fio-editor/ui/internal/inspector"
	"fio-editor/ui/internal/logic"
	"fio-editor/ui/internal/menus"
	"fio-editor/ui/internal/minimap"
	"fio-editor/ui/internal/outliner"
	"fio-editor/ui/internal/playtest"
	"fio-editor/ui/internal/preferences"
	"fio-editor/ui/internal/presets"
	"fio-editor/ui/internal/problems"
	"fio-editor/ui/internal/projectedit"
	"fio-editor/ui/internal/projectpanel"
	"fio-editor/ui/internal/ruleedit"
	"fio-editor/ui/internal/scriptedit"
	"fio-editor/ui/internal/terrainedit"
	"fio-editor/ui/internal/uvedit"
	"fio-editor/ui/internal/viewfilters"
	"fio-editor/ui/internal/worldedit"
)

// extensions is all that the window is made of, beside its frame.
type extensions struct {
	tools *tool.Registry
	// features add commands, preferences and hooks. A menu lists its commands in this
	// order, and of two that share a key, the earlier gets it if both can run.
	features []func(*app.Env)
	// panels stand in this order among the tabs of their side.
	panels []app.Panel
}

func builtinExtensions() extensions {
	return extensions{tools: toolset.Builtin(), features: builtinFeatures(), panels: builtinPanels()}
}

func builtinFeatures() []func(*app.Env) {
	return []func(*app.Env){
		// File
		menus.OpenAndSave,
		projectpanel.Commands,
		exports.Commands,
		exports.AddedFormats,
		presets.Commands,
		menus.Tabs,
		menus.SettingsAndQuit,

		// World comes before Edit, whose keys it takes in the overview.
		worldedit.Commands,

		// Edit
		menus.Edit,
		menus.Transform,
		menus.LinkedGroups,
		menus.ArraysAndMirror,
		menus.Prefabs,
		menus.Templates,

		// View
		menus.View,
		viewfilters.Commands,
		bookmarks.Commands,
		menus.JumpArcs,
		menus.Panels,
		logic.Commands,

		// Level
		menus.Level,
		terrainedit.Commands,
		menus.Classes,

		// Brushes come before Tools, whose keys they share.
		menus.Brushes,
		uvedit.Commands,
		browser.Commands,
		menus.Patches,
		menus.Cordon,

		// Tools
		menus.Tools,

		// Tiles
		menus.Tiles,
		menus.Cells,
		menus.Automapping,
		ruleedit.Commands,

		// Play
		menus.Play,
		menus.Rewind,
		playtest.Commands,
		projectedit.Commands,

		// Scripts
		menus.GameScripts,
		editorscripts.Commands,

		// Help
		menus.Help,

		// Preferences
		preferences.Mouse,
		scriptedit.Preferences,
		terrainedit.Hosts,
		terrainedit.Streaming,
	}
}

func builtinPanels() []app.Panel {
	return []app.Panel{
		// Left
		outliner.Descriptor,
		projectpanel.Descriptor,
		worldedit.RoomsPanel,
		history.Descriptor,
		minimap.Descriptor,

		// Right
		inspector.Descriptor,
		uvedit.Descriptor,
		worldedit.PropertiesPanel,
		browser.TilesPanel,
		browser.EntitiesPanel,
		browser.MaterialsPanel,
		browser.ModelsPanel,
		terrainedit.MaterialsPanel,
		browser.PrefabsPanel,

		// Bottom
		problems.Descriptor,
		console.Descriptor,
		logic.Descriptor,

		// Wide
		ruleedit.Descriptor,
	}
}
