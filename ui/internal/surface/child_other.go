//go:build !windows && (!linux || wayland)

package surface

import (
	"errors"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func available() error { return errors.ErrUnsupported }

func canSwap() bool { return false }

func adopt(_, _ *glfw.Window) (child, error) { return nil, errors.ErrUnsupported }
