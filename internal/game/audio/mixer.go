// Package audio mixes the sounds of a running level and sends them to the
// system. Without a sound device all works the same, silently.
package audio

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"fio-editor/internal/base/panics"
)

// Rate is the number of frames a second that a mixer makes.
const Rate = 44100

const (
	frameBytes = 8
	maxVoices  = 64
)

// Mixer adds up voices. It is safe for concurrent use, and its zero value is
// ready and connected to no device.
type Mixer struct {
	mu     sync.Mutex
	voices []*Voice
	paused bool

	connect sync.Once
	player  *oto.Player // kept, since a player that is collected stops
}

// Voice is a clip that is being played.
type Voice struct {
	mixer      *Mixer
	clip       *Clip
	loop, over bool
	position   float64 // in the clip's frames
	gain       float32
}

// Connect opens the system's sound device, in the background, the first time it
// is called. If there is none, failed is told why, on another goroutine.
func (m *Mixer) Connect(failed func(error)) {
	m.connect.Do(func() {
		go func() {
			if err := panics.Catch(m.open); err != nil {
				failed(err)
			}
		}()
	})
}

func (m *Mixer) open() error {
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: 40 * time.Millisecond,
	})
	if err != nil {
		return err
	}
	<-ready
	if err := device.Err(); err != nil {
		return err
	}
	m.player = device.NewPlayer(m)
	m.player.SetBufferSize(Rate / 20 * frameBytes)
	m.player.Play()
	return nil
}

// Play starts a clip. With too many voices, the oldest gives way.
func (m *Mixer) Play(clip *Clip, loop bool, gain float64) *Voice {
	m.mu.Lock()
	defer m.mu.Unlock()
	v := &Voice{mixer: m, clip: clip, loop: loop, gain: float32(gain), over: len(clip.frames) == 0}
	if len(m.voices) >= maxVoices {
		m.voices[0].over = true
	}
	m.voices = append(slices.DeleteFunc(m.voices, func(v *Voice) bool { return v.over }), v)
	return v
}

// Pause holds all voices where they are, or lets them go on.
func (m *Mixer) Pause(paused bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.paused = paused
}

// SetGain changes how loud the voice is, and reports whether it still sounds.
func (v *Voice) SetGain(gain float64) bool {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.gain = float32(gain)
	return !v.over
}

// Stop ends the voice.
func (v *Voice) Stop() {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.over = true
}

// Read fills p with stereo frames of little-endian floats. It never ends.
func (m *Mixer) Read(p []byte) (_ int, err error) {
	defer panics.Recover(&err) // the sound device calls it on a goroutine of its own
	m.mu.Lock()
	defer m.mu.Unlock()
	p = p[:len(p)-len(p)%frameBytes]
	for at := 0; at < len(p); at += frameBytes {
		var sum [2]float32
		for _, v := range m.voices {
			if !v.over && !m.paused {
				v.addTo(&sum)
			}
		}
		for side, level := range sum {
			binary.LittleEndian.PutUint32(p[at+4*side:], math.Float32bits(min(max(level, -1), 1)))
		}
	}
	return len(p), nil
}

func (v *Voice) addTo(sum *[2]float32) {
	frames := v.clip.frames
	i := int(v.position)
	a := frames[i]
	b := frames[min(i+1, len(frames)-1)]
	between := float32(v.position - float64(i))
	for side := range sum {
		sum[side] += (a[side] + (b[side]-a[side])*between) * v.gain
	}
	v.position += float64(v.clip.rate) / Rate
	if v.position >= float64(len(frames)) {
		v.position, v.over = math.Mod(v.position, float64(len(frames))), !v.loop
	}
}
