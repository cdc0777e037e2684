package fio

import (
	"io"

	"fio-editor/document"
	"fio-editor/internal/base/preset"
	"fio-editor/io/internal/codec"
)

// ProjectFileName is the name that every project file has.
const ProjectFileName = "project.fioproj"

// Project is what the levels in a folder, and in the folders below it, share.
type Project struct {
	File         document.Path
	Name         string
	AssetFolders []document.Path
	Classes      []*document.Class
	// FGDs are files of further classes.
	FGDs []document.Path
	// Game is the game of the Quake family whose files the levels use.
	Game Game
	// Trims serve the levels that have no strips of their own for a material.
	Trims []document.TrimStrip
	// Commands may come from anyone: run none that the user has not confirmed.
	Commands []Command
	// Exports are what fio-editor build writes.
	Exports []preset.Preset

	unknown []codec.Unknown // keys of other programs and versions, to write back
}

// Game says where a game's files are. Any part may be empty.
type Game struct {
	// Folder holds the game's own folder, such as id1, and its mods.
	Folder document.Path
	// Mods are folders in it. A later one wins.
	Mods []string
	// Config is a GameConfig.cfg of TrenchBroom.
	Config document.Path
}

// Command is a series of programs to run on a level. Its texts may hold the
// variables of docs/guides/commands.md.
type Command struct {
	Name string
	// Folder is the working folder, from the project's.
	Folder string
	// Steps has a program and its arguments for each step.
	Steps [][]string
}

// EncodeProject writes a project for its File, with any unknown keys that it was read with.
func EncodeProject(w io.Writer, p *Project) error {
	s := &schema{dir: p.File.Dir(), needsVersion2: projectNeedsVersion2(p)}
	return s.encode(w, projectFormat, func(c *codec.Coder) { s.projectKeys(c, p) })
}

// DecodeProject reads a project file.
func DecodeProject(data []byte, file document.Path) (*Project, []string, error) {
	s, p := &schema{}, &Project{File: file}
	warnings, err := s.decode(data, file, projectFormat, func(c *codec.Coder) { s.projectKeys(c, p) })
	if err != nil {
		return nil, nil, err
	}
	return p, warnings, nil
}

func (s *schema) projectKeys(c *codec.Coder, p *Project) {
	codec.Optional(c, "name", &p.Name, codec.Text)
	codec.Lines(c, "assetFolders", &p.AssetFolders, s.path)
	codec.Lines(c, "fgds", &p.FGDs, s.path)
	codec.Optional(c, "gameFolder", &p.Game.Folder, s.path)
	codec.List(c, "mods", &p.Game.Mods, codec.Text)
	codec.Optional(c, "gameConfig", &p.Game.Config, s.path)
	codec.Lines(c, "classes", &p.Classes, func(c *codec.Coder, class **document.Class) {
		if c.Reading() {
			*class = &document.Class{}
		}
		s.class(c, *class)
		if c.Reading() && (*class).ID.IsZero() {
			(*class).ID = document.ID{}.Derive(projectFormat + " class " + (*class).Name)
		}
	})
	codec.Lines(c, "trims", &p.Trims, s.trimStrip)
	codec.Lines(c, "commands", &p.Commands, command)
	codec.Lines(c, "exports", &p.Exports, s.preset)
	c.Rest(&p.unknown)
}

func command(c *codec.Coder, x *Command) {
	c.Object(func() {
		codec.Required(c, "name", &x.Name, codec.Text)
		codec.Optional(c, "folder", &x.Folder, codec.Text)
		codec.Lines(c, "steps", &x.Steps, func(c *codec.Coder, words *[]string) { codec.Items(c, words, codec.Text) })
	})
}
