// Package schema is the part of LDtk's JSON that the importer reads. A null, or
// a key that an older version lacks, leaves the zero value.
package schema

import "encoding/json"

// Project is an .ldtk file. Without multi-worlds it is its own one world.
type Project struct {
	World
	JSONVersion     string
	BgColor         string
	DefaultGridSize int
	Defs            *Definitions
	Worlds          []World

	NextUID                            int
	DummyWorldIID, DefaultLevelBgColor string
	ExternalLevels                     bool
	Flags                              []string
	// Play is this editor's own member. It is nil unless the settings for play have been changed.
	Play *Play `json:"fioPlay"`
}

// Play is how the levels of a project are played.
type Play struct {
	Controller string  `json:"controller"`
	Width      float64 `json:"width,omitempty"`
	Height     float64 `json:"height,omitempty"`
	Speed      float64 `json:"speed,omitempty"`
	Gravity    float64 `json:"gravity,omitempty"`
	JumpHeight float64 `json:"jumpHeight,omitempty"`
	StepHeight float64 `json:"stepHeight,omitempty"`
}

// World is a set of levels in one space.
type World struct {
	Identifier, IID string
	WorldLayout     string
	Levels          []Level

	WorldGridWidth, WorldGridHeight int
}

// Definitions is what the levels of a project share.
type Definitions struct {
	Layers               []LayerDef
	Entities             []EntityDef
	Tilesets             []TilesetDef
	Enums, ExternalEnums []EnumDef
	LevelFields          []FieldDef
}

// LayerDef describes the layer that every level has an instance of.
type LayerDef struct {
	UID                              int
	Identifier, Type                 string
	GridSize, PxOffsetX, PxOffsetY   int
	DisplayOpacity                   *float64
	TilesetDefUID                    *int
	ParallaxFactorX, ParallaxFactorY float64
	ParallaxScaling                  bool
	TilePivotX, TilePivotY           float64
	IntGridValues                    []IntGridValue
	LayerRules
}

// IntGridValue names one value. Before version 0.8 its place gave its number.
type IntGridValue struct {
	Value             int
	Identifier, Color string
	GroupUID          int
}

// EntityDef is a kind of entity.
type EntityDef struct {
	UID                        int
	Identifier, Color          string
	Doc                        Text
	Width, Height              int32
	PivotX, PivotY             float64
	RenderMode, TileRenderMode string
	TileOpacity                *float64
	TileRect                   *Rect
	FieldDefs                  []FieldDef
	Tags                       []string
	NineSliceBorders           []int // top, right, bottom, left
	MaxCount                   int
	LimitScope, LimitBehavior  string
	ResizableX, ResizableY     bool
	ExportToToc                bool
}

// FieldDef declares a field.
type FieldDef struct {
	UID             *int
	Identifier      string
	Doc             Text
	Type            string          `json:"__type"`
	InternalType    json.RawMessage `json:"type"` // a text, or in early versions an object for an enum
	CanBeNull       bool
	Min, Max        *float64
	AcceptFileTypes []string
	TilesetUID      *int
	DefaultOverride *EditorValue

	ArrayMinLength, ArrayMaxLength int
	EditorDisplayMode              string
	UseForSmartColor, ExportToToc  bool
}

// EditorValue is a value as LDtk itself keeps it. Its one parameter is a number,
// a colour as a number, true or false, or text: "cx,cy" for a point, "x,y,w,h" for
// a tile, and an iid for a reference.
type EditorValue struct{ Params []json.RawMessage }

// Text is what a user has typed. LDtk writes a text such as "2f" or "0.5f" as a
// number, whose f is put back.
type Text string

// UnmarshalJSON implements [json.Unmarshaler].
func (t *Text) UnmarshalJSON(data []byte) error {
	if IsNumber(data) {
		*t = Text(data) + "f"
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

// IsNumber reports whether a JSON value is a number.
func IsNumber(value []byte) bool {
	return len(value) > 0 && (value[0] == '-' || value[0] >= '0' && value[0] <= '9')
}

// EnumDef is an enumeration.
type EnumDef struct {
	UID             int
	Identifier      string
	Values          []EnumValue
	ExternalRelPath string
}

// EnumValue is one value of an enumeration.
type EnumValue struct {
	ID       string
	Color    *int // negative for none
	TileRect *Rect
}

// TilesetDef is an image cut on a grid.
type TilesetDef struct {
	UID                            int
	Identifier                     string
	RelPath, EmbedAtlas            string
	PxWid, PxHei                   int32
	TileGridSize, Spacing, Padding int32
	TagsSourceEnumUID              *int
	CustomData                     []struct {
		TileID int
		Data   Text
	}
	EnumTags []struct {
		EnumValueID string
		TileIDs     []int
	}
	CachedPixelData PixelData
}

// Level is a level of a project, or an .ldtkl file.
type Level struct {
	UID                        int
	Identifier, IID            string
	UseAutoIdentifier          bool
	BgColor                    string
	WorldX, WorldY, WorldDepth int32
	PxWid, PxHei               int32
	Background                 string `json:"__bgColor"`
	BgRelPath, BgPos           string
	BgPivotX, BgPivotY         float64
	Placed                     *BackgroundPlace `json:"__bgPos"`
	ExternalRelPath            string
	FieldInstances             []Field
	LayerInstances             []Layer // the top one first
}

// BackgroundPlace says where the cropped background image lies.
type BackgroundPlace struct {
	TopLeftPx, Scale [2]float64
	CropRect         [4]float64
}

// Layer is one layer of one level.
type Layer struct {
	IID         string
	Identifier  string   `json:"__identifier"`
	Type        string   `json:"__type"`
	Columns     int32    `json:"__cWid"`
	Rows        int32    `json:"__cHei"`
	GridSize    int      `json:"__gridSize"`
	Opacity     *float64 `json:"__opacity"`
	OffsetX     int32    `json:"__pxTotalOffsetX"`
	OffsetY     int32    `json:"__pxTotalOffsetY"`
	Tileset     *int     `json:"__tilesetDefUid"`
	LayerDefUID int
	Visible     *bool

	IntGridCsv                []int32
	IntGrid                   []struct{ CoordID, V int32 } // before version 0.8, counting from 0
	GridTiles, AutoLayerTiles []Tile                       // the lowest first
	EntityInstances           []Entity
	RuleState
}

// Tile is a placed tile.
type Tile struct {
	Px, Src [2]int32
	F       int // bit 0 mirrors X, and bit 1 Y
	A       *float64
	D       []int // the rule's uid if it has one, and the number of the cell
}

// Entity is a placed entity.
type Entity struct {
	IID            string
	Identifier     string     `json:"__identifier"`
	Pivot          [2]float64 `json:"__pivot"`
	Tile           *Rect      `json:"__tile"`
	DefUID         int
	Px             [2]int32
	Width, Height  int32
	FieldInstances []Field
}

// Rect is a part of a tileset's image. Before version 1.0 it was SrcRect.
type Rect struct {
	TilesetUID int
	X, Y, W, H int32
	SrcRect    *[4]int32
}

// Field is the value of a field. LDtk reads DefUID and RealEditorValues, and writes
// the rest for games.
type Field struct {
	Identifier string          `json:"__identifier"`
	Type       string          `json:"__type"`
	Value      json.RawMessage `json:"__value"`
	DefUID     *int
	// RealEditorValues has an item for each of an array's. One that is nil or missing is the default.
	RealEditorValues []*EditorValue
}
