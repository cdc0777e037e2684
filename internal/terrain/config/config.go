// Package config has the user's settings for streaming terrain. They are the key "terrain" of the
// editor's settings file, which the subcommands and the player read too.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"fio-editor/internal/base/textfile"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/fetch"
)

// Config is those settings. The zero value of each member is its default.
type Config struct {
	Uploads   int     `json:"uploads,omitempty"`
	UploadMs  float64 `json:"upload_ms,omitempty"`
	MemoryMiB int     `json:"memory_mib,omitempty"`
	Workers   int     `json:"workers,omitempty"`

	CacheFolder string `json:"cache_folder,omitempty"`
	CacheMiB    int    `json:"cache_mib,omitempty"`
	// Authorities is a PEM file of certificate authorities that are trusted beside the system's.
	Authorities string `json:"certificate_authorities,omitempty"`
}

// The limits of a [Config]. A number beyond one counts as that limit, and one below zero as the default.
const (
	MostUploads    = 1024
	MostUploadMs   = 1000
	LeastMemoryMiB = 32
	MostMemoryMiB  = 1 << 16
	MostWorkers    = 64
	MostCacheMiB   = 1 << 20
)

// Load reads the user's settings. Without a settings file, it returns the defaults.
func Load() (Config, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return Config{}, nil //nolint:nilerr // a user without a home has no settings
	}
	const maxSize = 1 << 20
	file := filepath.Join(folder, "fio-editor", "settings.json")
	data, err := textfile.Read(file, maxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, nil
	} else if err != nil {
		return Config{}, err
	}
	return Decode(data, file)
}

// Decode reads the content of a settings file.
func Decode(data []byte, file string) (Config, error) {
	var settings struct {
		Terrain Config `json:"terrain"`
	}
	if err := textfile.DecodeJSON(data, file, &settings); err != nil {
		return Config{}, err
	}
	return settings.Terrain, nil
}

// DefaultCacheFolder returns where downloads are kept unless the user says otherwise, or "" if there is no such place.
func DefaultCacheFolder() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "fio-editor", "terrain")
}

// Settings returns those of the streamers.
func (c Config) Settings() terrain.Settings {
	s := terrain.Settings{
		Streaming: terrain.Streaming{
			Uploads:    min(max(c.Uploads, 0), MostUploads),
			UploadTime: time.Duration(min(max(c.UploadMs, 0), MostUploadMs) * float64(time.Millisecond)),
		},
		Workers: terrain.Workers{Count: min(max(c.Workers, 0), MostWorkers)},
	}
	if c.MemoryMiB > 0 {
		s.Streaming.Memory = int64(min(max(c.MemoryMiB, LeastMemoryMiB), MostMemoryMiB)) << 20
	}
	return s
}

// Apply puts the settings to work in a pool. If the authorities cannot be read it says so, and applies all the rest.
func (c Config) Apply(pool *terrain.Pool) error {
	pool.Configure(c.Settings())
	if pool.Sources.Client == nil {
		return nil
	}
	options := fetch.Options{Cache: DefaultCacheFolder(), CacheBytes: int64(min(max(c.CacheMiB, 0), MostCacheMiB)) << 20}
	if c.CacheFolder != "" {
		// The cache removes old entries wherever they are in its folder, so it has one to itself.
		options.Cache = filepath.Join(c.CacheFolder, "fio-terrain")
	}
	var err error
	if c.Authorities != "" {
		options.Authorities, err = fetch.ReadAuthorities(c.Authorities)
	}
	pool.Sources.Client.Configure(options)
	if err != nil {
		return fmt.Errorf("the certificate authorities for terrain are not used: %w", err)
	}
	return nil
}

// ApplySaved puts the user's settings to work in a pool. What cannot be read stays at its default.
func ApplySaved(pool *terrain.Pool) error {
	c, err := Load()
	return errors.Join(err, c.Apply(pool))
}
