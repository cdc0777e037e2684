package inspector

import (
	"fio-editor/document"
	"fio-editor/internal/game/play/move"
	"fio-editor/ui/internal/kit"
)

type settings = *document.Settings

func (g *page) settings() {
	g.Heading("Level")
	g.name()
	g.Text("Class", member(g, "class", func(s settings) *string { return &s.Class })).Help("A word for your game to read")
	g.Choice("Plane", kit.Index(member(g, "plane", func(s settings) *document.Plane { return &s.Plane })), "Floor (seen from above)",
		"Wall (seen from the side)").
		Help("The plane that the level is played on, and that new layers get")
	g.Color("Background", member(g, "background", func(s settings) *document.Color { return &s.Background }), "The theme's")
	pair(g, "Screen", "W H", kit.Range{Min: 1, Max: 65536}, func(s settings) *document.Vec2 { return &s.Screen }).
		Help("The game's screen in units, for View → Screen Guide")
	g.controller()
	g.lighting("Light, in views set to Lit")
	g.Heading("Grid of new layers")
	grid(g, g.level().Settings().Grid, func(s settings) *document.Grid { return &s.Grid })
	g.Value("Size", func() string {
		if b := g.level().Settings().Bounds; !b.Empty() {
			return kit.FormatNumber(float64(b.Dx())) + " × " + kit.FormatNumber(float64(b.Dy())) + " cells"
		}
		return "Infinite"
	}).Help("Change it with Level → Resize")
}

// light binds a control to a member of the lighting, showing its default while it is unset.
func light[T comparable](g *page, name string, at func(*document.Lighting) *T) kit.Binding[T] {
	return property(g, name, func(s settings) T {
		l := s.Lighting.WithDefaults()
		return *at(&l)
	}, func(s settings, v T) {
		s.Lighting = s.Lighting.WithDefaults()
		*at(&s.Lighting) = v
	})
}

func (g *page) lighting(heading string) {
	type lighting = *document.Lighting
	g.Heading(heading)
	g.Color("Ambient", light(g, "ambient light", func(l lighting) *document.Color { return &l.Ambient }), "")
	g.Color("Sun", light(g, "sunlight", func(l lighting) *document.Color { return &l.SunColor }), "").Help("Black turns it off")
	g.Numbers("Sun stands", "Yaw Height", kit.Range{Min: -360, Max: 360, Step: 5},
		light(g, "sun", func(l lighting) *float64 { return &l.SunYaw }), light(g, "sun", func(l lighting) *float64 { return &l.SunPitch }),
	).Help("Degrees counter-clockwise from east, and above the horizon")
	g.Color("Fog", light(g, "fog colour", func(l lighting) *document.Color { return &l.FogColor }), "")
	g.Number("Fog range", light(g, "fog distance", func(l lighting) *float64 { return &l.FogDistance }), kit.Range{
		Max: document.WorldLimit, Step: 128,
	}).
		Help("How far away the fog hides nearly all; 0 is no fog")
}

func (g *page) controller() {
	g.Heading("Play")
	g.Choice("Controller", kit.Index(member(g, "controller", func(s settings) *document.Controller { return &s.Play.Controller })),
		"Suits the level", "First person", "Top-down", "Platformer")
	// A number that is unset shows the default that play would use.
	number := func(name string, at func(*document.Play) *float64) kit.Binding[float64] {
		return property(g, name, func(settings) float64 {
			used := move.Tuning(g.level())
			return *at(&used)
		}, func(s settings, v float64) { *at(&s.Play) = v })
	}
	const help = "Type 0 for the default"
	positive := kit.Range{Max: 1e6}
	g.Numbers("Player", "W H", positive,
		number("player's width", func(p *document.Play) *float64 { return &p.Width }),
		number("player's height", func(p *document.Play) *float64 { return &p.Height })).Help(help)
	g.Number("Speed", number("speed", func(p *document.Play) *float64 { return &p.Speed }), positive).Help("Units a second. " + help)
	g.Number("Gravity", number("gravity", func(p *document.Play) *float64 { return &p.Gravity }), positive).Help(help)
	g.Number("Jump height", number("jump height", func(p *document.Play) *float64 { return &p.JumpHeight }), positive).Help(help)
	g.Number("Step height", number("step height", func(p *document.Play) *float64 { return &p.StepHeight }), positive).
		Help("The highest stair that needs no jump. " + help)
}
