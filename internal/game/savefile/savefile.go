// Package savefile reads and writes saved games, as docs/reference/saved-games.md describes.
// It never deletes or replaces a save that it could not use.
package savefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"fio-editor/internal/base/textfile"
	"fio-editor/internal/game/play"
)

// Extension ends the name of a saved game's file.
const Extension = ".fiosave"

const (
	format  = "fio-save"
	version = 1
	// maxFileSize holds some 200,000 entities.
	maxFileSize = 64 << 20
)

// Save is a game at a checkpoint.
type Save struct {
	// Game is a digest of the levels that it was played in.
	Game string
	// Level names the level in which the run began. It is empty for a world.
	Level string
	State *play.State
}

type file struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Game    string `json:"game"`
	Level   string `json:"level,omitempty"`
	// Checksum is the CRC-32 of State without its white space.
	Checksum string          `json:"checksum"`
	State    json.RawMessage `json:"state"`
}

func checksum(state []byte) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, state) // what is no JSON then matches no checksum
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(compact.Bytes()))
}

// Encode writes a save.
func (s *Save) Encode(w io.Writer) error {
	state, err := json.Marshal(s.State)
	if err != nil {
		return err
	}
	data, err := json.Marshal(file{format, version, s.Game, s.Level, checksum(state), state})
	if err != nil {
		return err
	}
	if len(data) >= maxFileSize {
		return fmt.Errorf("the game's state is over %d MiB, which could not be read again", maxFileSize>>20)
	}
	_, err = w.Write(append(data, '\n'))
	return err
}

// Decode reads a save. [play.Restore] checks the values in its state.
func Decode(data []byte) (*Save, error) {
	var f file
	data = textfile.JSON(data)
	switch err := json.Unmarshal(data, &f); {
	case f.Format == format && f.Version > version:
		return nil, fmt.Errorf("it has version %d, and this program reads up to version %d", f.Version, version)
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", textfile.ExplainJSON(err, data))
	case f.Format != format || f.Version < 1:
		return nil, errors.New("it is not a saved game")
	case f.Checksum != checksum(f.State):
		return nil, errors.New("it is damaged: its content does not match its checksum")
	}
	s := &Save{Game: f.Game, Level: f.Level, State: &play.State{}}
	if err := json.Unmarshal(f.State, s.State); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", textfile.ExplainJSON(err, f.State))
	}
	return s, nil
}
