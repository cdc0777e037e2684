package inspector

import (
	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play/move"
	"fio-editor/ui/internal/kit"
)

type settings = *document.Settings

// worldspawn is the class of a Quake map's own keys.
const worldspawn = "worldspawn"

// levelRows shows the settings of the level.
type levelRows struct{ *page }

func levelSettings(g *page) { levelRows{g}.settings() }

func (g levelRows) settings() {
	g.Heading("Level settings")
	g.name()
	g.Text("Class", member(g.page, "class", func(s settings) *string { return &s.Class })).Help("A word for your game to read")
	g.Color("Background", member(g.page, "background", func(s settings) *document.Color { return &s.Background }), "The theme's")
	if g.doc.UsesTiles() {
		g.picture()
	}
	g.drawDistance()
	g.controller()
	g.lighting("Light, in views set to Lit")
	if g.doc.UsesTiles() {
		g.newLayers()
	}
}

func (g levelRows) picture() {
	plane := member(g.page, "plane", func(s settings) *document.Plane { return &s.Plane })
	plane.Set = func(to document.Plane) { g.work.Log.Report(g.doc.TurnTo(to)) }
	g.Choice("Plane", kit.Index(plane), "Floor (seen from above)", "Wall (seen from the side)").
		Help("The plane that the level is played on. Changing it turns the whole level")
	pair(g.page, "Screen", "W H", kit.Range{Min: 1, Max: 65536}, func(s settings) *document.Vec2 { return &s.Screen }).
		Help("The game's screen in units, for View → Screen Guide")
}

func (g levelRows) newLayers() {
	g.Heading("Grid of new layers")
	grid(g.page, g.level().Settings().Grid, func(s settings) *document.Grid { return &s.Grid })
	g.Value("Size", func() string {
		if b := g.level().Settings().Bounds; !b.Empty() {
			return kit.FormatNumber(float64(b.Dx())) + " × " + kit.FormatNumber(float64(b.Dy())) + " cells"
		}
		return "Infinite"
	}).Help("Change it with Level → Resize")
}

// light binds a control to a member of the lighting, showing its default while it is unset.
func light[T comparable](g *page, name string, at func(*document.Lighting) *T) kit.Binding[T] {
	filled := func(s settings) document.Lighting {
		return classes.Lighting(s, func() bool { return classes.HasLights(g.level()) })
	}
	return property(g, name, func(s settings) T {
		l := filled(s)
		return *at(&l)
	}, func(s settings, v T) {
		s.Lighting = filled(s)
		*at(&s.Lighting) = v
	})
}

func (g levelRows) lighting(heading string) {
	type lighting = *document.Lighting
	g.Section("lighting", heading)
	g.Color("Ambient", light(g.page, "ambient light", func(l lighting) *document.Color { return &l.Ambient }), "")
	g.Color("Sun", light(g.page, "sunlight", func(l lighting) *document.Color { return &l.SunColor }), "").Help("Black turns it off")
	strength := light(g.page, "sun strength", func(l lighting) *float64 { return &l.SunStrength })
	g.Row("Sun strength", g.Kit.NumberOr(strength, kit.Range{Max: 16, Step: 0.25}, kit.ZeroIs(strength, func() float64 { return 1 }))).
		Help("Multiplies the sun's light, as a light's intensity does")
	if g.doc.Flat() && g.level().Settings().Lighting.FogDistance == 0 {
		return
	}
	g.Numbers("Sun stands", "Yaw Height", kit.Range{Min: -360, Max: 360, Step: 5},
		light(g.page, "sun", func(l lighting) *float64 { return &l.SunYaw }),
		light(g.page, "sun", func(l lighting) *float64 { return &l.SunPitch }),
	).Help("Degrees counter-clockwise from east, and above the horizon")
	g.Color("Fog", light(g.page, "fog colour", func(l lighting) *document.Color { return &l.FogColor }), "")
	fog := light(g.page, "fog distance", func(l lighting) *float64 { return &l.FogDistance })
	g.Row("Fog range", g.Kit.NumberOr(fog, kit.Range{Max: document.WorldLimit, Step: 128}, kit.Default{Text: func() string {
		if v, _ := fog.Get(); v == 0 {
			return "no fog"
		}
		return ""
	}, Value: func() float64 { return 0 }})).Help("How far away the fog hides nearly all")
}

func (g levelRows) controller() {
	g.Heading("Play")
	g.Choice("Controller", kit.Index(member(g.page, "controller", func(s settings) *document.Controller { return &s.Play.Controller })),
		"Suits the level", "First person", "Top-down", "Platformer")
	used := remembered(g.page, func() document.Play { return move.Tuning(g.level()) })
	number := func(label string, at func(*document.Play) *float64) *kit.Form {
		value := member(g.page, label, func(s settings) *float64 { return at(&s.Play) })
		return g.Row(label, g.Kit.NumberOr(value, kit.Range{Max: 1e6}, kit.ZeroIs(value, func() float64 { return *at(new(used())) })))
	}
	const help = "Empty the field for the default"
	number("Player width", func(p *document.Play) *float64 { return &p.Width }).Help(help)
	number("Player height", func(p *document.Play) *float64 { return &p.Height }).Help(help)
	number("Speed", func(p *document.Play) *float64 { return &p.Speed }).Help("Units a second. " + help)
	number("Gravity", func(p *document.Play) *float64 { return &p.Gravity }).Help(help)
	number("Jump height", func(p *document.Play) *float64 { return &p.JumpHeight }).Help(help)
	number("Step height", func(p *document.Play) *float64 { return &p.StepHeight }).Help("The highest stair that needs no jump. " + help)
}
