package behavior

import (
	"strings"

	"fio-editor/document"
)

// Presenter is the side of a game that speaks to a player, and aims its camera.
type Presenter interface {
	// Talk opens a dialogue once those before it are over, and reports whether there was room
	// for it to wait. At its end the actor's behaviour is told, if that is a [Talker].
	Talk(a *Actor, p *Player, d Dialogue) bool
	// Camera returns what SetCamera was last given in this room.
	Camera(p *Player) Camera
	// SetCamera glides to other settings over some time. They last until the players leave the room.
	SetCamera(p *Player, c Camera, seconds float64)
	// Shake shakes a player's camera by so many units, less and less over some time.
	Shake(p *Player, strength, seconds float64)
}

// The limits of a dialogue. MaxTextBytes is that of a page, a choice or a message.
const (
	MaxPages     = 100
	MaxChoices   = 6
	MaxTextBytes = 1000
)

// Shorten cuts a text to [MaxTextBytes], and makes it valid UTF-8. The result does not keep a longer text in memory.
func Shorten(text string) string {
	if len(text) > MaxTextBytes {
		text = strings.Clone(text[:MaxTextBytes])
	}
	return strings.ToValidUTF8(text, "")
}

// Dialogue is pages of text that a player turns with the use key. Nobody may write to its lists.
type Dialogue struct {
	Speaker string   `json:"speaker,omitempty"`
	Pages   []string `json:"pages"`
	// Choices are offered on the last page.
	Choices []string `json:"choices,omitempty"`
	// Tag is for the behaviour that opened it, to tell its dialogues apart.
	Tag string `json:"tag,omitempty"`
}

// Talker is a behaviour that opens dialogues.
type Talker interface {
	// Answer is called when a player has closed one. The choice counts from 1, and is 0 if there were none.
	Answer(a *Actor, p *Player, d Dialogue, choice int)
}

// Camera is how a player's camera departs from the usual one. The zero Camera does not. Its positions are the level's.
type Camera struct {
	// Placed puts the camera at Pos, or else it follows the actor with the index Follow-1, if that is not 0. In 2D
	// that is the middle of the screen. In first person the player is seen from there.
	Placed bool          `json:"placed,omitempty"`
	Pos    document.Vec3 `json:"pos,omitzero"`
	Follow int           `json:"follow,omitempty"`
	// Within is one more than the index of the actor whose bounds a 2D camera keeps within, or 0.
	Within int `json:"within,omitempty"`
	// Zoom enlarges the picture so many times. Zero is 1.
	Zoom float64 `json:"zoom,omitempty"`
	// Owner is one more than the index of the camera zone that has set it, or 0.
	Owner int `json:"owner,omitempty"`
}

// The limits of [Camera.Zoom].
const (
	MinZoom = 0.25
	MaxZoom = 8
)
