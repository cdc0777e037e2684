// A picture of the window's size, laid over it. The picture's first row is its top, and the window's its bottom.
uniform sampler2D uPicture;

void main() {
	ivec2 at = ivec2(gl_FragCoord.xy);
	fragment = texelFetch(uPicture, ivec2(at.x, textureSize(uPicture, 0).y - 1 - at.y), 0);
}
