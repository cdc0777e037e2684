// Package glctx makes OpenGL 3.3 core contexts that have no window to show.
package glctx

import (
	"fmt"
	"runtime"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// Context is an OpenGL context. Use it only inside [Context.Do].
type Context struct {
	// Window is the hidden window of a hosted context.
	Window *glfw.Window

	// enter makes it current on this thread, and leave undoes that.
	enter   func() error
	leave   func()
	destroy func()
}

// Do calls f with the context current, then restores the one that was.
func (c *Context) Do(f func()) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := c.enter(); err != nil {
		return err
	}
	defer c.leave()
	f()
	return nil
}

// Close destroys the context and all that was made in it.
func (c *Context) Close() { c.destroy() }

// unavailable words a failure to get a context for someone who only wants to edit a level.
func unavailable(cause error) error {
	return fmt.Errorf("drawing needs OpenGL 3.3, which this system does not offer; try a newer graphics driver (%w)", cause)
}

// loaded finds the functions of a new context, or closes it.
func loaded(c *Context) (*Context, error) {
	var err error
	if enterErr := c.Do(func() { err = gl.Init() }); enterErr != nil {
		err = enterErr
	}
	if err != nil {
		c.Close()
		return nil, unavailable(err)
	}
	return c, nil
}
