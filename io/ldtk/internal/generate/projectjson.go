package generate

import (
	"encoding/json"
	"fmt"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/schema"
)

// The version of LDtk whose JSON a new project has.
const (
	version = "1.5.3"
	buildID = 473702
)

// The flags of a project that change what is written.
const (
	multilinesFlag = "UseMultilinesType"
	oldTocFlag     = "ExportOldTableOfContentData"
)

var null = json.RawMessage("null")

// list is a slice that is written as an array even if it is nil.
type list[T any] []T

// MarshalJSON implements [json.Marshaler].
func (l list[T]) MarshalJSON() ([]byte, error) {
	if l == nil {
		return []byte("[]"), nil
	}
	return compact([]T(l))
}

// orNull returns nil for a zero value.
func orNull[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}

func hex(c document.Color) string { return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B) }

func packed(c document.Color) int { return int(c.R)<<16 | int(c.G)<<8 | int(c.B) }

// The members of these types are in LDtk's order. One of the type [json.RawMessage] is null unless it is set.

type headerJSON struct {
	FileType   string `json:"fileType"`
	App        string `json:"app"`
	Doc        string `json:"doc"`
	Schema     string `json:"schema"`
	AppAuthor  string `json:"appAuthor"`
	AppVersion string `json:"appVersion"`
	URL        string `json:"url"`
}

type projectJSON struct {
	Header          headerJSON      `json:"__header__"`
	IID             string          `json:"iid"`
	JSONVersion     string          `json:"jsonVersion"`
	AppBuildID      int             `json:"appBuildId"`
	NextUID         int             `json:"nextUid"`
	IdentifierStyle string          `json:"identifierStyle"`
	Toc             list[*tocEntry] `json:"toc"`
	worldLayoutJSON
	DefaultLevelWidth   int                   `json:"defaultLevelWidth"`
	DefaultLevelHeight  int                   `json:"defaultLevelHeight"`
	DefaultPivotX       float64               `json:"defaultPivotX"`
	DefaultPivotY       float64               `json:"defaultPivotY"`
	DefaultGridSize     int                   `json:"defaultGridSize"`
	DefaultEntityWidth  int                   `json:"defaultEntityWidth"`
	DefaultEntityHeight int                   `json:"defaultEntityHeight"`
	BgColor             string                `json:"bgColor"`
	DefaultLevelBgColor string                `json:"defaultLevelBgColor"`
	MinifyJSON          bool                  `json:"minifyJson"`
	ExternalLevels      bool                  `json:"externalLevels"`
	ExportTiled         bool                  `json:"exportTiled"`
	SimplifiedExport    bool                  `json:"simplifiedExport"`
	ImageExportMode     string                `json:"imageExportMode"`
	ExportLevelBg       bool                  `json:"exportLevelBg"`
	PngFilePattern      json.RawMessage       `json:"pngFilePattern"`
	BackupOnSave        bool                  `json:"backupOnSave"`
	BackupLimit         int                   `json:"backupLimit"`
	BackupRelPath       json.RawMessage       `json:"backupRelPath"`
	LevelNamePattern    string                `json:"levelNamePattern"`
	TutorialDesc        json.RawMessage       `json:"tutorialDesc"`
	CustomCommands      list[json.RawMessage] `json:"customCommands"`
	Flags               list[string]          `json:"flags"`
	Play                *schema.Play          `json:"fioPlay,omitempty"`
	Defs                definitionsJSON       `json:"defs"`
	Levels              list[levelJSON]       `json:"levels"`
	Worlds              list[worldJSON]       `json:"worlds"`
	DummyWorldIID       string                `json:"dummyWorldIid"`
}

func newProjectJSON(source *schema.Project) projectJSON {
	return projectJSON{
		// Loaders tell LDtk's files by this header.
		Header: headerJSON{
			FileType: "LDtk Project JSON", App: "LDtk", Doc: "https://ldtk.io/json", Schema: "https://ldtk.io/files/JSON_SCHEMA.json",
			AppAuthor: "Sebastien 'deepnight' Benard", AppVersion: version, URL: "https://ldtk.io",
		},
		IID: source.IID, JSONVersion: version, AppBuildID: buildID, IdentifierStyle: "Free",
		DefaultLevelWidth: 16 * source.DefaultGridSize, DefaultLevelHeight: 16 * source.DefaultGridSize,
		DefaultGridSize: source.DefaultGridSize, DefaultEntityWidth: source.DefaultGridSize, DefaultEntityHeight: source.DefaultGridSize,
		BgColor: "#40465B", DefaultLevelBgColor: source.DefaultLevelBgColor,
		ImageExportMode: "None", ExportLevelBg: true, BackupLimit: 10, LevelNamePattern: "Level_%idx",
		Flags: source.Flags, DummyWorldIID: source.DummyWorldIID,
	}
}

type worldLayoutJSON struct {
	WorldLayout     string `json:"worldLayout"`
	WorldGridWidth  int    `json:"worldGridWidth"`
	WorldGridHeight int    `json:"worldGridHeight"`
}

// worldJSON has only the members that can change, since no world is ever added.
type worldJSON struct {
	IID string `json:"iid"`
	worldLayoutJSON
	Levels list[levelJSON] `json:"levels"`
}

type definitionsJSON struct {
	Layers        list[layerDefJSON]  `json:"layers"`
	Entities      list[entityDefJSON] `json:"entities"`
	Tilesets      list[tilesetJSON]   `json:"tilesets"`
	Enums         list[enumJSON]      `json:"enums"`
	ExternalEnums list[enumJSON]      `json:"externalEnums"`
	LevelFields   list[fieldDefJSON]  `json:"levelFields"`
}

type rectJSON struct {
	TilesetUID int `json:"tilesetUid"`
	X          int `json:"x"`
	Y          int `json:"y"`
	W          int `json:"w"`
	H          int `json:"h"`
}

func rectFrom(r *schema.Rect) *rectJSON {
	if r == nil {
		return nil
	}
	return &rectJSON{r.TilesetUID, int(r.X), int(r.Y), int(r.W), int(r.H)}
}
