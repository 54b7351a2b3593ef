package format

// Options settle what a file's content leaves open. The zero value leaves all to the content.
type Options struct {
	Format  string            // read every file as this one of Formats
	Columns map[string]string // a table's heading for each of Fields that has an unusual one
	Callers []string          // the speakers or channels that are the caller
}
