package game_test

import (
	"encoding/binary"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/game"
	"fio-editor/internal/game/audio"
	"fio-editor/undo"
)

func TestALoopTakesUpItsNewSoundUnfeltByTheGame(t *testing.T) {
	const header = "RIFF\x00\x00\x00\x00WAVEfmt " +
		"\x10\x00\x00\x00\x01\x00\x01\x00\x44\xac\x00\x00\x00\x00\x00\x00\x00\x00\x08\x00data\x02\x00\x00\x00"
	h, mixer := undo.New(example(t, "keep")), &audio.Mixer{}
	speaker, on := &document.Entity{Class: "speaker"}, document.Value{Kind: document.BoolValue, Bool: true}
	speaker.ID, speaker.Pos = document.NewID(), start(t, h.Level(), game.Options{}).Game.Player(0).Eye
	speaker.Fields = document.Fields{{Name: "loop", Value: on}, {Name: "autoplay", Value: on}, {
		Name: "sound", Value: document.Value{Kind: document.FileValue, File: "/hum.wav"},
	}}
	must[bool](t)(true, h.Do("", func(tx *undo.Tx) error {
		speaker.Parent = edit.AddLayer(tx, document.ObjectLayer, document.ID{})
		tx.Add(speaker)
		return nil
	}))
	r := start(t, h.Level(), game.Options{
		Mixer:     mixer,
		ReadSound: func(document.Path) ([]byte, error) { return []byte(header + "\xc0\xc0"), nil },
	})
	pass(r, 0.1)
	var before, after [2]float32
	must[bool](t)(true, binary.Read(mixer, binary.LittleEndian, &before))
	hash, low := r.Game.Hash(), must[*audio.Clip](t)(audio.DecodeWAV([]byte(header+"\x40\x40")))
	r.Reload(func(document.Path) *audio.Clip { return low })
	must[bool](t)(true, binary.Read(mixer, binary.LittleEndian, &after))
	if before[0] <= 0 || after[0] >= 0 || r.Game.Hash() != hash {
		t.Fatalf("heard %v, then %v; the state was %s and is %s", before, after, hash, r.Game.Hash())
	}
}
