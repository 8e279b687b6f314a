package viewer

import "encoding/json"

// chapter is a run of turns that can be read alone. The recorder and the page each
// hold only one, so a long game costs them little more memory than a short one.
type chapter struct {
	// text is the JSON of its frames, its planes' bases and its reasons' wordings.
	text            []byte
	planes, choices []byte
}

const (
	// chapterBytes is little enough for a browser to unpack between two turns without a
	// stutter, and for a report's replays not to set a run's peak memory.
	chapterBytes = 400 << 10
	// leastFrames keeps a huge map's planes from starting afresh in every turn.
	leastFrames = 16
)

// closeFrame adds the frame to the chapter.
func (r *recorder) closeFrame() {
	if r.frames.Len() == 0 {
		r.story.Chapters = append(r.story.Chapters, r.story.Frames)
		r.frames.WriteString(`{"frames":[`)
	} else {
		r.frames.WriteByte(',')
	}
	r.encode(r.frame)
}

func (r *recorder) chapterIsFull() bool {
	first := r.story.Chapters[len(r.story.Chapters)-1]
	return r.story.Frames-first+1 >= leastFrames && r.frames.Len()+len(r.planes.stored)+len(r.choices.numbers)+r.choices.wordBytes >= chapterBytes
}

// closeChapter hands the chapter over, and then reuses its memory.
func (r *recorder) closeChapter() {
	r.frames.WriteString(`],"bases":`)
	r.encode(r.planes.bases)
	r.frames.WriteString(`,"wordings":`)
	r.encode(r.choices.wordings)
	r.frames.WriteByte('}')
	r.keep(chapter{r.frames.Bytes(), r.planes.stored, r.choices.numbers})
	r.frames.Reset()
	r.planes.restart()
	r.choices.restart(len(r.planes.cells))
}

func (r *recorder) encode(value any) {
	_ = json.NewEncoder(&r.frames).Encode(value) // whole numbers and text, into a buffer
}
