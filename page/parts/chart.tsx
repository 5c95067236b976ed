import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';
import { useEffect, useRef } from 'preact/hooks';
import type { Theme } from '../theme.js';
import { Fold, Table } from './layout.js';

Chart.register(
  BarController,
  BarElement,
  LineController,
  LineElement,
  PointElement,
  CategoryScale,
  LinearScale,
  Legend,
  Tooltip,
);

export interface Series {
  label: string;
  /** The name of a colour in the style sheet. */
  color: string;
  values: (number | null)[];
}

interface Props {
  title: string;
  type: 'bar' | 'line';
  labels: string[];
  series: Series[];
  format: (value: number) => string;
  /** The decimals that the axis may show. */
  precision?: number;
  max?: number;
  theme: Theme;
}

/** A chart, with its numbers as a table for whoever cannot see it or point at it. */
export function TimeChart(props: Props) {
  const { title, labels, series, format, theme } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const chart = canvas.current && draw(canvas.current, props);
    return () => chart?.destroy();
  }, [JSON.stringify([labels, series]), theme]);
  return (
    <figure class="card chart">
      <figcaption>{title}</figcaption>
      <div class="canvas">
        <canvas ref={canvas} role="img" aria-label={title} />
      </div>
      <Fold summary="As a table">
        <Table isGrid columns={['When', ...series.map(({ label }) => label)]}>
          {labels.map((label, at) => (
            <tr>
              <th scope="row">{label}</th>
              {series.map(({ values }) => (
                <td>{typeof values[at] === 'number' ? format(values[at]) : '–'}</td>
              ))}
            </tr>
          ))}
        </Table>
      </Fold>
    </figure>
  );
}

function draw(canvas: HTMLCanvasElement, { type, labels, series, format, max, precision = 0 }: Props): Chart {
  const style = getComputedStyle(canvas);
  const readColor = (name: string) => style.getPropertyValue(`--${name}`);
  const stacked = type === 'bar';
  Chart.defaults.font.family = style.fontFamily;
  Chart.defaults.color = readColor('muted');
  return new Chart(canvas, {
    type,
    data: {
      labels,
      datasets: series.map(({ label, color, values }) => ({
        label,
        data: values,
        backgroundColor: readColor(color),
        borderColor: readColor(color),
        ...(stacked
          ? { maxBarThickness: 28, borderRadius: 2 }
          : { borderWidth: 2, pointRadius: 2.5, spanGaps: true, clip: 6 }),
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'index', intersect: false },
      scales: {
        x: {
          stacked,
          grid: { display: false },
          border: { color: readColor('line') },
          ticks: { maxRotation: 0, maxTicksLimit: 6, autoSkipPadding: 16 },
        },
        y: {
          stacked,
          min: 0,
          max,
          grid: { color: readColor('line') },
          border: { display: false },
          ticks: { maxTicksLimit: 5, precision, callback: (value) => format(Number(value)) },
        },
      },
      plugins: {
        legend: { align: 'end', labels: { boxWidth: 9, boxHeight: 9 } },
        tooltip: {
          callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${raw === null ? '–' : format(Number(raw))}` },
        },
      },
    },
  });
}
