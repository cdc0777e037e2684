package game

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"time"

	"fio-editor/document"
	"fio-editor/internal/game/play"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// HUD draws health, coins, keys, items, messages and dialogue over a player's screen. The zero HUD is ready.
type HUD struct {
	face, smallFace font.Face
	scale           float64
	// painted has the backings of the last picture. All text lies on one.
	painted []image.Rectangle
}

// Painted returns the parts of the picture that the last [HUD.Draw] changed. They may overlap.
func (h *HUD) Painted() []image.Rectangle { return h.painted }

// smallShare is the size of a credit beside that of other text.
const smallShare = 0.75

var (
	hudBacking = color.NRGBA{R: 12, G: 14, B: 18, A: 170}
	hudHealth  = color.NRGBA{R: 235, G: 77, B: 75, A: 255}
	hudGold    = color.NRGBA{R: 255, G: 211, B: 92, A: 255}
	hudKey     = color.NRGBA{R: 130, G: 208, B: 255, A: 255}
)

func (h *HUD) tint(to *image.RGBA, r image.Rectangle, c color.Color) {
	h.painted = append(h.painted, r.Intersect(to.Rect))
	draw.Draw(to, r, image.NewUniform(c), image.Point{}, draw.Over)
}

func (h *HUD) pixels(points int) int { return max(int(float64(points)*h.scale), 1) }

// Draw paints a player's HUD over a picture, of which so many pixels make a point.
func (h *HUD) Draw(to *image.RGBA, r *Run, player int, scale float64) error {
	if h.face == nil || h.scale != scale {
		typeface, err := opentype.Parse(gobold.TTF)
		if err != nil {
			return err
		}
		h.face, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: 14 * scale, DPI: 72})
		if err != nil {
			return err
		}
		h.smallFace, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: 14 * scale * smallShare, DPI: 72})
		if err != nil {
			return err
		}
		h.scale = scale
	}
	h.painted = h.painted[:0]
	p, screen := r.Game.Player(player), to.Rect
	h.maskOutside(to, r, player)
	if p.Hurt {
		for _, edge := range frameAround(screen.Inset(h.pixels(10)), screen) {
			h.tint(to, edge, color.NRGBA{R: 220, A: 110})
		}
	}
	middle := screen.Min.Add(screen.Max).Div(2)
	if r.throughOwnEyes(player) {
		arm := h.pixels(2)
		if p.Attacking {
			arm = h.pixels(5)
		}
		mark := image.Rectangle{Min: middle, Max: middle}.Inset(-arm)
		h.tint(to, mark.Inset(-1), hudBacking)
		h.tint(to, mark, color.White)
	}
	h.prompt(to, r, player)
	h.markPlayers(to, r, player)
	h.credit(to, r.scene.credit)

	at := image.Pt(screen.Min.X+h.pixels(10), screen.Max.Y-h.pixels(34))
	bar := image.Rectangle{Min: at, Max: at.Add(image.Pt(h.pixels(124), h.pixels(24)))}
	h.tint(to, bar, hudBacking)
	full := bar.Inset(h.pixels(2))
	full.Max.X = full.Min.X + full.Dx()*int(min(max(p.Health, 0), 100))/100
	h.tint(to, full, hudHealth)
	h.write(to, at, fmt.Sprint(p.Health), color.White)
	at.X = bar.Max.X + h.pixels(6)
	if p.Coins > 0 {
		at.X = h.label(to, at, fmt.Sprintf("Coins %d", p.Coins), hudGold) + h.pixels(6)
	}
	if len(p.Keys) > 0 {
		h.label(to, at, "Keys: "+strings.Join(p.Keys, ", "), hudKey)
	}
	h.inventory(to, r.Game.Progress().Items)
	if page, open := r.Game.Dialogue(player); open {
		h.dialogue(to, page, r.keyOf(player, Use), h.standsLow(to, r, player))
	}
	if r.isRecording {
		h.label(to, screen.Min.Add(image.Pt(h.pixels(10), h.pixels(10))), "● Recording", hudHealth)
	}
	if message := h.message(r, player); message != "" {
		for i, line := range h.wrap(message, screen.Dx()-h.pixels(20)) {
			h.label(to, image.Pt(middle.X-h.width(line)/2, screen.Min.Y+screen.Dy()/4+i*h.pixels(24)), line, color.White)
		}
	}
	return nil
}

// prompt says what the use key would do: under the crosshair, or in 2D over the player's head.
func (h *HUD) prompt(to *image.RGBA, r *Run, player int) {
	verb := r.Game.Prompt(player)
	if verb == "" {
		return
	}
	at := to.Rect.Min.Add(to.Rect.Max).Div(2).Add(image.Pt(0, h.pixels(20)))
	if !r.FirstPerson() {
		c, eye := r.Camera(player, to.Rect.Size(), h.scale), r.eyeOf(r.Game.Player(player))
		head, _ := c.Project(eye)
		at = to.Rect.Min.Add(image.Pt(int(head[0]), int(head[1]-1.25*r.Game.Tuning().Height*c.Zoom)-h.pixels(24)))
	}
	text := r.keyOf(player, Use) + ": " + verb
	h.label(to, at.Sub(image.Pt(h.width(text)/2, 0)), text, color.White)
}

// maskOutside blacks out what lies beyond a room that is smaller than the screen, if the camera is held to it.
func (h *HUD) maskOutside(to *image.RGBA, r *Run, player int) {
	if play.IsLone(r.Game.Here().Place()) || r.Game.SeesNeighbors() {
		return
	}
	c, plane := r.Camera(player, to.Rect.Size(), h.scale), r.scene.level.Settings().Plane
	pixel := func(p document.Vec2) image.Point {
		at, _ := c.Project(plane.ToWorld(p))
		return image.Pt(int(math.Round(at[0])), int(math.Round(at[1])))
	}
	outside := func(lo, hi document.Vec2) [4]image.Rectangle {
		return frameAround(image.Rectangle{Min: pixel(lo), Max: pixel(hi)}.Intersect(to.Rect), to.Rect)
	}
	lo := r.heldBy(func(lo, _ document.Vec2) document.Vec2 { return lo })
	hi := r.heldBy(func(_, hi document.Vec2) document.Vec2 { return hi })
	closing := outside(lo, hi)
	bars := closing[:]
	if from, _ := r.sliding(); from != nil { // a slide passes corners that lie in neither room
		for _, beyondNew := range outside(r.extent()) {
			for _, beyondOld := range outside(r.extentOf(from)) {
				bars = append(bars, beyondNew.Intersect(beyondOld))
			}
		}
	}
	for _, bar := range bars {
		if !bar.Empty() {
			h.tint(to, bar, color.Black)
		}
	}
}

// markPlayers draws the swing of each attack, and with two players their numbers.
func (h *HUD) markPlayers(to *image.RGBA, r *Run, own int) {
	c, height := r.Camera(own, to.Rect.Size(), h.scale), r.Game.Tuning().Height
	_, up, _ := c.Basis()
	for i := range r.Game.Players() {
		p := r.Game.Player(i)
		middle, seen := c.Project(p.Pos.Add(up.Mul(height / 2)))
		size := height * c.PixelsPerUnit(p.Pos)
		switch inside := r.throughOwnEyes(own) && i == own; {
		case inside && p.Attacking:
			h.swing(to, document.Vec2{float64(c.Size.X) / 2, float64(c.Size.Y)}, float64(c.Size.Y)*0.45, 90)
		case inside || !seen:
			continue
		case p.Attacking:
			h.swing(to, middle, size, p.Yaw)
		}
		if name := fmt.Sprint(i + 1); r.Game.Players() > 1 && (i != own || !r.FirstPerson()) {
			h.label(to, image.Pt(int(middle[0])-h.width(name)/2, int(middle[1]-size*0.7)-h.pixels(24)), name,
				[...]color.Color{hudGold, hudKey}[i])
		}
	}
}

// swing draws a crescent about a point, towards an angle in degrees counter-clockwise from the right.
func (h *HUD) swing(to *image.RGBA, center document.Vec2, radius, angle float64) {
	const steps = 48
	for i := range steps + 1 {
		along := float64(i) / steps
		sin, cos := math.Sincos((angle + 110*(along-0.5)) * math.Pi / 180)
		at := image.Pt(int(center[0]+radius*cos), int(center[1]-radius*sin))
		h.tint(to, image.Rectangle{Min: at, Max: at}.Inset(-1-int(min(radius/12, 5*h.scale)*math.Sin(along*math.Pi))), color.White)
	}
}

func (h *HUD) message(r *Run, player int) string {
	if _, finished := r.Game.Finished(); finished {
		return fmt.Sprintf("Finished in %.1f s", float64(r.Game.Tick())/60)
	}
	if r.waited > 150*time.Millisecond { // a shorter wait would only make the words flicker
		return "Waiting for terrain"
	}
	if r.paused {
		return "Paused"
	}
	return r.Game.Player(player).Message
}

// frameAround returns the parts of r that lie outside a rectangle in it.
func frameAround(in, r image.Rectangle) [4]image.Rectangle {
	return [4]image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, in.Min.Y), image.Rect(r.Min.X, in.Max.Y, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, in.Min.Y, in.Min.X, in.Max.Y), image.Rect(in.Max.X, in.Min.Y, r.Max.X, in.Max.Y),
	}
}

func (h *HUD) width(text string) int { return font.MeasureString(h.face, text).Ceil() + h.pixels(16) }

// label writes text on a backing, and returns where that ends.
func (h *HUD) label(to *image.RGBA, at image.Point, text string, c color.Color) (right int) {
	right = at.X + h.width(text)
	h.tint(to, image.Rect(at.X, at.Y, right, at.Y+h.pixels(24)), hudBacking)
	h.write(to, at, text, c)
	return right
}

func (h *HUD) write(to *image.RGBA, at image.Point, text string, c color.Color) {
	(&font.Drawer{Dst: to, Src: image.NewUniform(c), Face: h.face, Dot: fixed.P(at.X+h.pixels(8), at.Y+h.pixels(17))}).DrawString(text)
}
