package play

import "testing"

func TestAJumpArcIsTheJumpThatAPlayerMakes(t *testing.T) {
	for i, in := range []Input{right, {Move: right.Move, Sprint: true}} {
		l := side(t, `
			........................
			........................
			........................
			........................
			........................
			.@......................
			########################`)
		from := l.hold(30, in).Pos
		hash := l.Hash()
		arc := JumpArcs(l.Game, from.Add(v3{0, 0, 20}))[2*i+1]
		is(l, "the game", l.Hash(), hash)
		is(l, "the outcome", arc.Outcome, Lands)
		for _, at := range arc.Points[1:] {
			is(l, "on the arc", l.hold(1, jumping(in)).Pos.Sub(at).Len() < 0.1, true)
		}
		is(l, "landed", l.Player(0).OnGround, true)
	}
}

func TestJumpArcsEndOnHazardsAndInPits(t *testing.T) {
	l := side(t, `
		....................
		....................
		....................
		....................
		..^^^^^^..@.........
		###########.........`)
	from := l.hold(5).Pos
	for _, arc := range JumpArcs(l.Game, from) {
		is(l, "the outcome", arc.Outcome, Dies)
	}
	is(l, "arcs in first person", len(JumpArcs(room(t).begin(Options{}).Game, v3{})), 0)
}
