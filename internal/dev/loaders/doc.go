// Package loaders has only tests. They hold the JavaScript and Lua loaders of the folder
// loaders to io/bundle, in Node and in gopher-lua. "make engines" does the same in Chromium and LÖVE.
package loaders
