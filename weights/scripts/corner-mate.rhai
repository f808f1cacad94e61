fn on_line(line) {
    if line.king in ["a1", "a8", "h1", "h8"] {
        #{ points: 1, text: `the king is mated in the corner, on ${line.king}`, squares: [line.king] }
    }
}
