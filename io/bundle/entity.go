package bundle

// Entity is a thing that the game gives meaning to. Its Fields include the
// defaults of its class, and those of its behaviour.
type Entity struct {
	Node
	// Behavior is the built-in class whose part it takes, such as "door", or empty.
	Behavior string `json:"behavior,omitempty"`
	// Script is the Lua file of the bundle that its class runs in play, or empty. Fields has all that the script reads.
	Script string `json:"script,omitempty"`
	Pos    Vec3   `json:"pos"`
	// Yaw is in degrees counter-clockwise from east, and Pitch in degrees up.
	Yaw   float64 `json:"yaw"`
	Pitch float64 `json:"pitch"`
	// Scale stretches its model along its own forward, left and up.
	Scale Vec3 `json:"scale"`
	// Sprite and Shape lie in its layer's picture, measured from Pos. Either may be nil.
	Sprite *Sprite `json:"sprite,omitempty"`
	Shape  *Shape  `json:"shape,omitempty"`
	// Looks has the sprites that take the place of Sprite in its other states, by names such as "walk" and "open".
	Looks map[string]Sprite `json:"looks,omitempty"`
	// Fade is how see-through they are, from 0 to 1.
	Fade float64 `json:"fade,omitempty"`
	// Model is an OBJ, glTF or GLB file of the bundle, or empty. It is in metres of
	// 32 units, with Y up and its front along +Z.
	Model string `json:"model,omitempty"`
	// Box is the least and the greatest corner of the room that its class gives it,
	// measured from Pos, or zero.
	Box   [2]Vec3 `json:"box,omitzero"`
	Wires []Wire  `json:"wires,omitempty"`
	// Body is its brushes and patches, in the world as the level starts.
	Body
}

// Shape is a flat figure.
type Shape struct {
	// Kind is "point", "rect", "ellipse", "capsule", "polygon", "path" or "text".
	Kind string `json:"kind"`
	// Size is as it was drawn, before it was turned by Roll degrees clockwise.
	Size Vec2    `json:"size,omitzero"`
	Roll float64 `json:"roll,omitempty"`
	// Area has its outline, already turned. It has contents if it blocks or fills its
	// place, as a door's does, or one on a layer named "collision".
	Area
	Text *Text `json:"text,omitempty"`
}

// Text is the content of a shape of that kind.
type Text struct {
	Content   string  `json:"content"`
	Font      string  `json:"font,omitempty"`
	Size      float64 `json:"size"`
	Color     Color   `json:"color"`
	Wrap      bool    `json:"wrap,omitempty"`
	Bold      bool    `json:"bold,omitempty"`
	Italic    bool    `json:"italic,omitempty"`
	Underline bool    `json:"underline,omitempty"`
	Strikeout bool    `json:"strikeout,omitempty"`
	// Align is for each axis "start", "center", "end" or "justify".
	Align [2]string `json:"align"`
}

// Wire makes an output of its entity fire an input of others.
type Wire struct {
	Output string `json:"output"`
	// Targets are IDs of entities of the level. A wire that was aimed at a name has all that bear it.
	Targets []string `json:"targets,omitempty"`
	// TargetName is set where the JSON has the targets in [Level.Names] instead. [Bundle.Level]
	// then fills in Targets, with one list for all the wires of that name.
	TargetName string `json:"targetName,omitempty"`
	Input      string `json:"input"`
	Parameter  string `json:"parameter,omitempty"`
	// Delay is in seconds.
	Delay float64 `json:"delay,omitempty"`
	Once  bool    `json:"once,omitempty"`
}

// Body is brushes and patches, as triangles to draw and as volumes to collide with.
type Body struct {
	Meshes    []Mesh     `json:"meshes,omitempty"`
	Colliders []Collider `json:"colliders,omitempty"`
}

// Mesh is the triangles that share a material, without those that no player can see.
type Mesh struct {
	// Image is a PNG or JPEG file of the bundle, which repeats, or empty for a plain colour.
	Image string `json:"image,omitempty"`
	// Surface is "plain", "water", "glass", "glow", "fog", "sky" or "cutOut".
	Surface string `json:"surface"`
	// Color multiplies the image, unless its alpha is 0.
	Color    Color `json:"color,omitzero"`
	TwoSided bool  `json:"twoSided,omitempty"`
	// A vertex has three numbers of Positions and of Normals, and two of UVs, in
	// which 0,0 is the image's top left and 1,1 its bottom right.
	Positions []float32 `json:"positions"`
	Normals   []float32 `json:"normals"`
	UVs       []float32 `json:"uvs"`
	// Indices has three for each triangle, counter-clockwise from outside.
	Indices []uint32 `json:"indices"`
}

// Collider is one brush, which is a convex volume, or one patch, which is a sheet of triangles.
type Collider struct {
	Node
	Contents Contents `json:"contents"`
	Points   []Vec3   `json:"points"`
	// Faces index Points, counter-clockwise from outside.
	Faces [][]int `json:"faces"`
	// Planes has for each face of a brush its outward normal and a distance: inside
	// is where normal · point <= distance for all. A patch has none.
	Planes [][4]float64 `json:"planes,omitempty"`
}
