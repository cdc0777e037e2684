package solve

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/game/play"
)

// heading is a direction in sixteenths of a turn, counter-clockwise from east, plus 1. In a
// platformer north is up the picture.
type heading uint8

const (
	still heading = 0
	east  heading = 1
	north heading = 5
	west  heading = 9
	south heading = 13

	headings = 16
)

func headingOf(way document.Vec3) heading {
	sixteenths := math.Round(math.Atan2(way[1], way[0]) / (2 * math.Pi) * headings)
	return heading((int(sixteenths)+headings)%headings + 1)
}

func (h heading) degrees() float64 { return float64(h-1) * 360 / headings }

// turned takes sixteenths of a turn.
func (h heading) turned(by int) heading { return heading((int(h)-1+headings+by)%headings + 1) }

// vector is level, and of length 1 unless h is still.
func (h heading) vector() document.Vec3 {
	if h == still {
		return document.Vec3{}
	}
	sin, cos := math.Sincos(mgl64.DegToRad(h.degrees()))
	return document.Vec3{cos, sin, 0}
}

// keys is what the player holds during one tick. It always sprints.
type keys struct {
	heading heading
	buttons buttons
}

type buttons uint8

const (
	jumpKey buttons = 1 << iota
	crouchKey
	useKey
	attackKey
	// menuKey makes the heading the arrow keys as they are, whichever way a first-person player faces.
	menuKey
)

func (k keys) with(b buttons) keys { return keys{k.heading, k.buttons | b} }

func (k keys) has(b buttons) bool { return k.buttons&b != 0 }

// turnRate is how many degrees a first-person player turns in a tick.
const turnRate = 10

// input returns the keys as a game takes them. A first-person player goes the way of the
// heading at once, and turns to it gradually, so that the run is easy to watch.
func (k keys) input(controller document.Controller, yaw float64) play.Input {
	in := play.Input{Jump: k.has(jumpKey), Crouch: k.has(crouchKey), Use: k.has(useKey), Attack: k.has(attackKey)}
	if k.heading == still {
		return in
	}
	in.Sprint = !k.has(menuKey)
	if controller != document.FirstPerson || k.has(menuKey) {
		way := k.heading.vector()
		in.Move = document.Vec2{rounded(way[0], 1), rounded(way[1], 1)}
		return in
	}
	left := math.Remainder(k.heading.degrees()-yaw, 360)
	turn := min(max(left, -turnRate), turnRate)
	sin, cos := math.Sincos(mgl64.DegToRad(left - turn))
	in.Look[0] = rounded(-turn, 100)
	in.Move = document.Vec2{rounded(-sin, 1000), rounded(cos, 1000)}
	return in
}

// rounded keeps so many parts of a whole, which keeps a replay's file short. It never gives a negative zero.
func rounded(v, parts float64) float64 { return math.Round(v*parts)/parts + 0 }

// The costs, in ticks, that make a calm run cheaper than a restless one.
const (
	turnCost = 2
	jumpCost = 6
)

// costOf returns the cost of some ticks that follow one in which before was held.
func costOf(before keys, run []keys) int32 {
	cost := int32(len(run))
	for _, k := range run {
		if k.heading != before.heading {
			cost += turnCost
		}
		if k.has(jumpKey) && !before.has(jumpKey) {
			cost += jumpCost
		}
		before = k
	}
	return cost
}
