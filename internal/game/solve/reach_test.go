package solve

import (
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/testkit/leveltest"
)

func messages(r *Reach) (all []string) {
	for _, f := range r.Findings {
		all = append(all, f.Message)
	}
	return all
}

func (r *Reach) shades(p v3) bool {
	for _, area := range r.Areas {
		if slices.ContainsFunc(area.Quads, func(q Quad) bool {
			return boxes.Meet(document.EmptyBox().Add(q[0]).Add(q[2]), boxes.Grown(document.Box{Min: p, Max: p}, 0.1))
		}) {
			return true
		}
	}
	return false
}

func TestAKeyBehindItsOwnDoorIsNamedWithAllThatLiesBeyond(t *testing.T) {
	for name, tuning := range controllers {
		c := newCourse(t, tuning)
		c.entity("pickup", "Near")
		before := v3{c.x, 0, 0}
		c.floor(2).gate("key=red").key("red").entity("pickup", "Far")
		beyond := v3{c.x, 0, 0}
		reach := surveyOf(t, c.end())
		leveltest.Same(t, name, messages(reach), []string{
			`the key "red" is behind the door "Gate", which needs that key`,
			`the exit "Exit" cannot be reached from the start`,
			`the pickup "Far" cannot be reached from the start`,
		})
		leveltest.Same(t, name+": the shading", []bool{reach.shades(before), reach.shades(beyond)}, []bool{true, false})
	}
}

func TestAKeyThatNoDoorKeepsAwayIsOnlyNotReached(t *testing.T) {
	c := newCourse(t, platformer).gate("key=red")
	reach := surveyOf(t, c.rise(2*c.JumpHeight).key("red").end())
	leveltest.Same(t, "the kinds", []FindingKind{reach.Findings[0].Kind, reach.Findings[1].Kind}, []FindingKind{ExitNotReached, KeyNotReached})
}

func TestASoundLevelHasNoFindings(t *testing.T) {
	reach := surveyOf(t, keyCourse(t))
	leveltest.Same(t, "the ending", reach.Ending, Found)
	leveltest.Same(t, "the findings", messages(reach), nil)
}

func TestAPitIsNamedUnlessThePlayerCanLeaveItOrDieInIt(t *testing.T) {
	for _, tuning := range []document.Play{platformer, firstPerson} {
		for name, pit := range map[string]struct {
			depth        float64
			thorns, want bool
		}{"deep": {1.5, false, true}, "shallow": {0.95, false, false}, "deadly": {1.5, true, false}} {
			c := newCourse(t, tuning).floor(3)
			depth := pit.depth * c.JumpHeight
			c.rise(-depth).floor(1)
			if pit.thorns {
				c.entity("trigger", "Thorns", "action=hurt")
			}
			middle := c.x
			reach := surveyOf(t, c.floor(1).rise(depth).end())
			found := len(reach.Findings) == 1 && reach.Findings[0].Kind == Pit && reach.Findings[0].Pos.Sub(v3{middle, 0, -depth}).Len() < c.Width
			if found != pit.want || !pit.want && len(reach.Findings) > 0 {
				t.Errorf("the %s pit gave %q", name, messages(reach))
			}
		}
	}
}
