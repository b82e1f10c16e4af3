import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import javax.tools.ToolProvider;

/**
 * Compiles and runs a program for each line that it reads: the main class, the folder for classes and the arguments of
 * javac, separated by tabs. It answers with a line: the status, then what was printed in Base64.
 */
public class Compiler {
	public static void main(String[] unused) throws IOException {
		var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
		var answers = System.out;
		for (String line = requests.readLine(); line != null; line = requests.readLine()) {
			var fields = line.split("\t");
			var printed = new ByteArrayOutputStream();
			var arguments = Arrays.copyOfRange(fields, 2, fields.length);
			int status = ToolProvider.getSystemJavaCompiler().run(null, printed, printed, arguments);
			if (status == 0) {
				printed.reset();
				System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
				status = run(fields[0], Path.of(fields[1]));
			}
			answers.println(status + " " + Base64.getEncoder().encodeToString(printed.toByteArray()));
		}
	}

	/** With a class loader of its own, a program sees nothing of those before it. */
	private static int run(String mainClass, Path classFolder) throws IOException {
		var classPath = new URL[] {classFolder.toUri().toURL()};
		try (var loader = new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())) {
			var main = loader.loadClass(mainClass).getMethod("main", String[].class);
			main.setAccessible(true);
			main.invoke(null, (Object) new String[0]);
			return 0;
		} catch (ReflectiveOperationException | LinkageError error) {
			error.printStackTrace(System.out);
			return 1;
		}
	}
}
