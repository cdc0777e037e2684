package xtest

import (
	"os"
	"os/exec"

	"github.com/jezek/xgb/xproto"
)

// The codes of some keys, by their places on a US keyboard. xdotool takes a code in place of a name.
const (
	KeyW           = 25
	KeyE           = 26
	KeyLeftControl = 37
	KeyZ           = 52
)

// SetLayout gives the screen a keyboard layout, such as "ru".
func (s *Screen) SetLayout(layout string) {
	s.t.Helper()
	// The keyboard through which xdotool types takes the layout only once it has been used.
	s.Keys("Shift_L")
	command := exec.Command("setxkbmap", layout)
	command.Env = append(os.Environ(), s.display)
	if out, err := command.CombinedOutput(); err != nil {
		s.t.Fatalf("setxkbmap: %v: %s", err, out)
	}
}

// RepeatWhileHeld makes a key auto-repeat, as modifiers do on Windows.
func (s *Screen) RepeatWhileHeld(code uint32) {
	s.t.Helper()
	s.Keys("Shift_L")
	conn := s.connect()
	defer conn.Close()
	s.must(xproto.ChangeKeyboardControlChecked(conn, xproto.KbKey|xproto.KbAutoRepeatMode, []uint32{code, xproto.AutoRepeatModeOn}).Check())
}
