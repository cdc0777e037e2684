package solve

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

func TestAWallIsPassedByAPortalInTheFloor(t *testing.T) {
	c := newCourse(t, document.Play{Controller: document.FirstPerson})
	c.floor(2).entity("portal", "In", "target=Out", "height=64").Pitch = 90
	c.floor(2).box("objects", v3{c.x, -c.half(), -c.tall()}, v3{c.x + c.Width, c.half(), c.tall()})
	out := c.floor(3).entity("portal", "Out", "height=64")
	out.Yaw, out.Pitch = 180, -90
	out.Pos[2] = 4 * c.Height
	o := c.key("gold").end()
	leveltest.Same(t, "ending", find(t, o).Ending, Found)
	leveltest.Same(t, "findings", messages(surveyOf(t, o)), nil)
}
