// Package eval scores induced slots against a corpus's labels.
//
// A [Corpus] holds utterances and, apart from them, labels. The labels are in
// unexported fields and no function returns them, and a [speech.Utterance] has
// no place for one, so a model cannot be handed a label. Nor can a model
// import this package, which imports the models.
//
// With a [Mapping] from frames to reference slots, the measures are the papers':
// AP, and AP-F with hard and soft matching. Without one, induced slots are
// matched to reference slots by their mentions, and the measures are fill,
// whole, request and AP. docs/evaluation.md defines them all.
package eval
