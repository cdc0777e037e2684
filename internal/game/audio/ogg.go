package audio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/jfreymuth/oggvorbis"

	"fio-editor/internal/base/panics"
)

// The limits of an Ogg file, beside those of its rate. Its frames are held in memory, at 8 bytes each.
const (
	maxOggChannels = 8
	maxOggFrames   = 1 << 25
)

var errDamagedOgg = errors.New("the Ogg file is damaged")

// IsSound reports whether a file has the extension of one that [Decode] reads.
func IsSound(file string) bool {
	return slices.Contains([]string{".wav", ".ogg"}, strings.ToLower(path.Ext(file)))
}

// Decode reads a WAV or an Ogg Vorbis file, whatever its name.
func Decode(data []byte) (*Clip, error) {
	switch {
	case bytes.HasPrefix(data, []byte(oggSignature)):
		return decodeOgg(data, maxOggFrames)
	case bytes.HasPrefix(data, []byte("RIFF")):
		return DecodeWAV(data)
	}
	return nil, errors.New("it is not a WAV or an Ogg Vorbis file")
}

func decodeOgg(data []byte, maxFrames int) (clip *Clip, err error) {
	if err := checkHeaders(data); err != nil {
		return nil, err
	}
	err = panics.Catch(func() (err error) {
		clip, err = readOgg(data, maxFrames)
		return err
	})
	if _, panicked := errors.AsType[*panics.Error](err); panicked { // the decoder trusts the indexes in a file
		return nil, errDamagedOgg
	}
	return clip, err
}

// readOgg keeps the front left and right of more than two channels.
func readOgg(data []byte, maxFrames int) (*Clip, error) {
	r, err := oggvorbis.NewReader(bytes.NewBuffer(data))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamagedOgg, err)
	}
	channels := r.Channels()
	right := min(channels-1, 2) // Vorbis puts the centre between them
	if channels == 4 {
		right = 1
	}
	clip, samples := &Clip{rate: r.SampleRate()}, make([]float32, 4096*channels)
	for {
		n, err := r.Read(samples)
		for frame := range slices.Chunk(samples[:n], channels) {
			clip.frames = append(clip.frames, [2]float32{fullScale(frame[0]), fullScale(frame[right])})
		}
		switch {
		case len(clip.frames) > maxFrames:
			return nil, fmt.Errorf("it is too long: at %d Hz, the most is %d seconds", clip.rate, maxFrames/clip.rate)
		case errors.Is(err, io.EOF):
			return clip, nil
		case err != nil:
			return nil, fmt.Errorf("%w: %w", errDamagedOgg, err)
		}
	}
}

func fullScale(sample float32) float32 {
	if math.IsNaN(float64(sample)) {
		return 0
	}
	return min(max(sample, -1), 1)
}
