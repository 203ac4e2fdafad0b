// The heat map of MPI's messages. A square is its row of senders, its column of receivers, and the
// count and bytes of their messages. In a large job, a row or column has several ranks.

class HeatMap {
  constructor({ last_rank, ranks_in_square, squares }, section) {
    Object.assign(this, { last_rank, ranks_in_square, squares });
    this.side = Math.floor(last_rank / ranks_in_square) + 1;
    const figure = element(section, "figure");
    section.firstChild.after(figure);
    const choices = element(figure, "p");
    for (const [index, noun] of [[3, "Bytes"], [2, "Messages"]]) {
      const label = element(choices, "label"), choice = element(label, "input");
      Object.assign(choice, { type: "radio", name: "heat", checked: index === 3, onchange: () => this.draw(index) });
      label.append(` ${noun}`);
    }
    this.canvas = element(figure, "canvas");
    Object.assign(this.canvas, { id: "heat-map", role: "img", ariaLabel: "Heat map of the messages between ranks" });
    this.legend = element(figure, "figcaption", "", "remark");
    this.detail = element(figure, "p", "Point at a square to see its figures.");
    this.detail.id = "heat-detail";
    this.canvas.onpointermove = this.canvas.onpointerdown = (event) => this.describe(event);
    this.draw(3);
  }

  draw(index) {
    const size = 500, step = size / this.side, gap = step > 8 ? 1 : 0;
    const pen = penFor(this.canvas, size, size);
    const most = this.squares.reduce((largest, square) => Math.max(largest, square[index]), 0);
    for (const square of this.squares) {
      const heat = most ? Math.sqrt(square[index] / most) : 0;
      pen.fillStyle = `hsl(${50 - 50 * heat} 90% ${80 - 45 * heat}%)`;
      pen.fillRect(square[1] * step, square[0] * step, step - gap, step - gap);
    }
    this.legend.textContent = `Senders go down and receivers go across, from rank 0 to ${this.last_rank}` +
      `${this.ranks_in_square > 1 ? `, with ${this.ranks_in_square} ranks in each row and column` : ""}. ` +
      `The darkest square has ${index === 3 ? showBytes(most) : counted(most, "message")}.`;
  }

  describe({ offsetX, offsetY }) {
    const [row, column] = [offsetY, offsetX].map((offset) =>
      Math.min(Math.max(Math.floor((offset / this.canvas.clientWidth) * this.side), 0), this.side - 1));
    const ranks = (index) => {
      const first = index * this.ranks_in_square, last = Math.min(first + this.ranks_in_square - 1, this.last_rank);
      return first === last ? `rank ${first}` : `ranks ${first} to ${last}`;
    };
    const [, , count = 0, bytes = 0] = this.squares.find(([from, to]) => from === row && to === column) ?? [];
    this.detail.textContent = `From ${ranks(row)} to ${ranks(column)}: ${counted(count, "message")}, ${showBytes(bytes)}`;
  }
}
