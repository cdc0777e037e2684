package player

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/game"
	"fio-editor/internal/game/play/replay"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// HasRecording reports whether a run has been recorded.
func (p *Player) HasRecording() bool { return p.offerRecording != nil }

// OfferRecording asks again whether to save the last recording, of which there must be one.
func (p *Player) OfferRecording() { p.offerRecording() }

// AskToKeep offers to save a recording, with those of its achievements that a replay must repeat.
func (p *Player) AskToKeep(recording *replay.Replay, achieved replay.Expect, d *workspace.Doc) {
	k := p.kit
	expect, exact := &recording.Expect, false
	expect.Reached = nil
	form := k.Form()
	form.Note(fmt.Sprintf("%d ticks (%.1f s) are recorded. As a test of the level, a replay passes if:",
		recording.Ticks(), float64(recording.Ticks())/60))
	if achieved.Alive {
		form.Add(k.Check("Nobody dies", kit.Bind(&expect.Alive)))
	}
	if achieved.Finished {
		form.Add(k.Check("The level is finished", kit.Bind(&expect.Finished)))
	}
	form.Add(k.Check("It ends in exactly the same state", kit.Bind(&exact)))
	for _, name := range achieved.Reached {
		form.Add(k.Check(fmt.Sprintf("%q is reached", name),
			kit.Accessors(func() bool { return slices.Contains(expect.Reached, name) }, func(on bool) {
				expect.Reached = slices.DeleteFunc(expect.Reached, func(x string) bool { return x == name })
				if on {
					expect.Reached = append(expect.Reached, name)
				}
			})))
	}
	form.LabelWidth = 190
	form.Number("Within so many ticks (0: any)", kit.Float(kit.Bind(&expect.Within)), kit.Range{Max: 1e9, Whole: true, Step: 60})
	form.Object.Resize(fyne.NewSize(360, 0)) // its paragraph needs a width to know its height
	var dialog *kit.Dialog
	dialog = k.Dialog(kit.DialogSpec{
		Title: "Keep the recording?", Size: fyne.NewSize(400, min(form.Object.MinSize().Height+96, 480)), Body: form.Scrolling(),
		Answers: []kit.Answer{{Title: "Not Now"}, {Title: "Save…", Run: func() error {
			expect.StateHash = ""
			if exact {
				expect.StateHash = achieved.StateHash
			}
			p.AskWhereToSave(recording, d, dialog.Close)
			return kit.ErrStay
		}}},
	})
}

// AskWhereToSave asks for a file, writes a run of a level to it, and then calls saved.
func (p *Player) AskWhereToSave(recording *replay.Replay, d *workspace.Doc, saved func()) {
	p.kit.ChooseFile(kit.FileSpec{
		Title: "Save the replay as", Verb: "Save", Mode: kit.SaveFile, Extensions: []string{replay.Extension},
		Start: d.BesideTab(replay.Extension),
		Chosen: func(file string) error {
			outputs := []inputs.Output{{File: file}}
			return p.work.UnlessUsed(d, d.Inputs(), outputs, files.Checked(p.kit, "save", file, func() error {
				err := atomicfile.Write(file, recording.Encode)
				if err == nil {
					p.work.Log.Infof("Saved %s", file)
					saved()
				}
				return err
			}))
		},
	})
}

// AskReplay asks for a replay, and plays it.
func (p *Player) AskReplay() {
	p.kit.ChooseFile(kit.FileSpec{
		Title: "Replay", Verb: "Watch", Extensions: []string{replay.Extension}, Start: p.work.Doc().TabFile(),
		Chosen: func(file string) error {
			recorded, err := replay.Read(file)
			if err == nil {
				p.work.Doc().Replay = file
				p.kit.Later(func() { p.work.Log.Report(p.Start(game.Options{Replay: recorded})) }) // once the chooser has closed
			}
			return err
		},
	})
}

func (p *Player) reportReplay(failures []string) {
	ticks := p.run.Game.Tick()
	p.Stop()
	if len(failures) == 0 {
		p.work.Log.Infof("The replay met its expectations, in %d ticks", ticks)
		return
	}
	p.kit.Ask("The replay did not meet its expectations", strings.Join(failures, "\n"), kit.Answer{Title: "OK"})
}
